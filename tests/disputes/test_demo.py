import os
import re
import sqlite3
import subprocess

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tools.stack import MANAGE


@pytest.mark.long
def test_demo_fills_a_new_site_once(tmp_path):
    def manage(command):
        site = {"DJANGO_SETTINGS_MODULE": "kagitoyna.settings", "KAGITOYNA_PACE": "1"}
        site["KAGITOYNA_DATA_DIR"] = str(tmp_path)
        return subprocess.run(
            [*MANAGE, command], env=os.environ | site, capture_output=True, text=True
        )

    def column(query):
        with sqlite3.connect(tmp_path / "kagitoyna.sqlite3") as database:
            return [value for (value,) in database.execute(query)]

    password = re.search(r"Admin password: (\S+)", manage("demo").stdout)[1]
    (hashed,) = column("SELECT password FROM accounts_user WHERE is_superuser")
    assert PBKDF2PasswordHasher().verify(password, hashed)
    names = column("SELECT username FROM accounts_user WHERE NOT is_superuser")
    assert len(names) == 9 and all("örnek" in name for name in names)
    assert column("SELECT state FROM disputes_case") == ["open"]
    assert column("SELECT phase FROM tournaments_tournament ORDER BY id") == ["finished"] * 5 + [
        "open"
    ]
    assert column("SELECT count(*) FROM clubs_placing") == [48]

    again = manage("demo")
    assert again.returncode == 1 and "not empty" in again.stderr
    assert manage("audit").stdout == "Matches checked: 10. Payouts pending: 0. Differences: 0.\n"
