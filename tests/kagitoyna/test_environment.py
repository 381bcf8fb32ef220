import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from kagitoyna.apps import misspelt_settings
from kagitoyna.runtime import environment

ROOT = Path(__file__).resolve().parents[2]
PRODUCTION = {
    "DATABASE_URL": "postgresql://site:hunter2@127.0.0.1:5432/site",
    "REDIS_URL": "redis://127.0.0.1:6379/0",
    "KAGITOYNA_SECRET_KEY": "0123456789abcdef" * 4,
}


@pytest.fixture
def settings_with(monkeypatch):
    def load(**values):
        for name, value in values.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(str(ROOT / "kagitoyna/settings.py"))

    return load


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", ""),
        ("DATABASE_URL", "mysql://site:hunter2@127.0.0.1/site"),
        ("DATABASE_URL", "postgresql://site:hunter2@127.0.0.1:port/site"),
        ("DATABASE_URL", "postgresql://site:hunter2@127.0.0.1"),
        ("DATABASE_URL", "postgresql://site:hunter2@[/site"),
        ("REDIS_URL", ""),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1/first"),
        ("EMAIL_URL", "smpt://site:hunter2@127.0.0.1"),
        ("KAGITOYNA_SECRET_KEY", ""),
        ("KAGITOYNA_SECRET_KEY", "hunter2"),
        ("KAGITOYNA_SECRET_KEY", "a" * 64),
        ("KAGITOYNA_HOSTS", "https://kagitoyna.example"),
        ("KAGITOYNA_HOSTS", "localhost:8000"),
        ("KAGITOYNA_HOSTS", ","),
        ("KAGITOYNA_PROXIES", "nginx"),
        ("KAGITOYNA_HSTS", "1"),
        ("KAGITOYNA_OPERATOR_NAME", "Kul\udcfcp"),
        ("KAGITOYNA_HTTPS", "maybe"),
        ("KAGITOYNA_DEBUG", "2"),
        ("KAGITOYNA_PACE", "-1"),
        ("KAGITOYNA_PACE", "nan"),
        ("KAGITOYNA_DATABASE_POOL", "1"),
        ("KAGITOYNA_LOG_FORMAT", "xml"),
        ("KAGITOYNA_LOG_LEVEL", "loud"),
        ("KAGITOYNA_FROM_EMAIL", "KagitOyna"),
        ("KAGITOYNA_DATA_DIR", __file__),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_shown(settings_with, name, value):
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        settings_with(**PRODUCTION | {name: value})
    assert "hunter2" not in str(raised.value)


def test_lists_and_switches_are_read_as_people_write_them(settings_with):
    read = settings_with(KAGITOYNA_HOSTS=" A.example, b.example ,", KAGITOYNA_HTTPS="True")
    assert read["ALLOWED_HOSTS"] == ["a.example", "b.example"]
    assert read["SESSION_COOKIE_SECURE"]


def test_the_url_can_overrule_a_connection_option(settings_with):
    url = PRODUCTION["DATABASE_URL"] + "?connect_timeout=9&sslmode=require"
    options = settings_with(**PRODUCTION | {"DATABASE_URL": url})["DATABASES"]["default"]["OPTIONS"]
    assert (options["connect_timeout"], options["sslmode"]) == (9, "require")


def test_a_misspelt_name_gets_a_warning(monkeypatch):
    assert misspelt_settings() == []
    monkeypatch.setenv("KAGITOYNA_HOST", "kagitoyna.example")
    (warning,) = misspelt_settings()
    assert "KAGITOYNA_HOST " in warning.msg and "KAGITOYNA_HOSTS" in warning.hint


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs/deployment.md").read_text()
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)) == environment.known


def test_the_deployment_check_is_clean():
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "check", "--deploy", "--fail-level=DEBUG"],
        env=os.environ | PRODUCTION | {"DJANGO_SETTINGS_MODULE": "kagitoyna.settings"},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "System check identified no issues (0 silenced).\n", done.stderr


@pytest.mark.parametrize(
    ("value", "reach"),
    [("", [True, True]), ("subdomains", [True, False]), ("host", [False, False])],
)
def test_how_far_hsts_reaches(settings_with, value, reach):
    loaded = settings_with(**PRODUCTION, KAGITOYNA_HSTS=value)
    assert [loaded["SECURE_HSTS_INCLUDE_SUBDOMAINS"], loaded["SECURE_HSTS_PRELOAD"]] == reach
