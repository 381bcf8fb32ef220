"""Reading the environment. A wrong value stops the start and is named."""

import ipaddress
import math
import os
import re
import secrets
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parents[1]
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()
LEAST_KEY_LENGTH = 50

_HOST = re.compile(r"\*|\.?[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\]")

# Every name that the settings asked for, to tell a misspelt one by.
known: set[str] = set()


def text(name: str, default: str = "") -> str:
    known.add(name)
    return os.environ.get(name, "").strip() or default


def line(name: str) -> str:
    """Words for a page, which bytes of another encoding would break."""
    value = " ".join(text(name).split())
    if not value.isprintable():
        raise _wrong(name, "printable text in UTF-8", value)
    return value


def items(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def number(name: str, default: float, most: float, least: float = 0) -> float:
    value = text(name, str(default))
    try:
        parsed = float(value)
    except ValueError:
        parsed = math.nan
    if not least <= parsed <= most:
        raise _wrong(name, f"a number from {least:g} to {most:g}", value)
    return parsed


def choice(name: str, default: str, *choices: str) -> str:
    value = text(name, default)
    if value.lower() not in choices:
        raise _wrong(name, f"one of {', '.join(choices)}", value)
    return value.lower()


def flag(name: str, default: bool) -> bool:
    yes, no = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, str(int(default)), *yes, *no) in yes


def hosts(name: str, default: str) -> list[str]:
    found = [host.lower() for host in items(name, default)]
    for host in found or [text(name)]:
        if not _HOST.fullmatch(host):
            raise _wrong(name, "host names without a scheme or a port, between commas", host)
    return found


def networks(name: str) -> list[str]:
    for network in (found := items(name)):
        try:
            ipaddress.ip_network(network)
        except ValueError:
            raise _wrong(name, "IP addresses or networks, between commas", network) from None
    return found


def mailbox(name: str, default: str) -> str:
    value = text(name, default)
    if "@" not in parseaddr(value)[1] or not value.isprintable():
        raise _wrong(name, "an e-mail address, with or without a name", value)
    return value


def url(name: str, *schemes: str, default: str = "") -> str:
    """The message leaves the value out, because it may hold a password."""
    value = text(name, default)
    try:
        parts = urlsplit(value)
        sound = parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        sound = False
    if value and not sound:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(
            f"{name} must be a URL that starts with {starts}, with a number for its port "
            "and with the signs in its password percent-encoded"
        )
    return value


def database(address: str) -> dict[str, Any]:
    config: dict[str, Any] = environ.Env.db_url_config(address)
    if not config.get("NAME"):
        raise ImproperlyConfigured("DATABASE_URL must end in the name of a database")
    return config


def redis_url() -> str:
    value = url("REDIS_URL", "redis", "rediss")
    if not re.fullmatch(r"/?[0-9]*", urlsplit(value).path):
        raise ImproperlyConfigured("REDIS_URL must end in the number of a database, such as /0")
    return value


def email() -> dict[str, Any]:
    schemes = ("smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail", "filemail", "dummymail")
    return dict(environ.Env.email_url_config(url("EMAIL_URL", *schemes, default="consolemail://")))


def data_dir() -> Path:
    usual = PACKAGE_DIR.parent / "data" if IN_CHECKOUT else Path("~/.local/share/kagitoyna")
    path = Path(text("KAGITOYNA_DATA_DIR", str(usual)))
    try:
        path = path.expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise _unusable(path, error) from None
    return path


def secret_key(directory: Path, *, required: bool) -> str:
    """In production every process needs the same key, so none may make its own."""
    key = text("KAGITOYNA_SECRET_KEY")
    if required and (len(key) < LEAST_KEY_LENGTH or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"KAGITOYNA_SECRET_KEY must be {LEAST_KEY_LENGTH} random characters or more when "
            "DATABASE_URL is set; `openssl rand -hex 32` makes one"
        )
    return key or _stored_secret_key(directory)


def _stored_secret_key(directory: Path) -> str:
    path = directory / "secret_key"
    try:
        if not path.exists():
            # Linked into place, so that two first starts agree and neither reads half a key.
            draft = directory / f"secret_key.{os.getpid()}"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            try:
                os.link(draft, path)
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        if key := path.read_text().strip():
            return key
    except (OSError, UnicodeError) as error:
        raise _unusable(path, error) from None
    raise ImproperlyConfigured(f"KAGITOYNA_DATA_DIR: {path} is empty; remove it to get a new key")


def _wrong(name: str, wanted: str, value: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} must be {wanted}, not {value!r}")


def _unusable(path: Path, error: Exception) -> ImproperlyConfigured:
    cause = getattr(error, "strerror", None) or error
    return ImproperlyConfigured(f"KAGITOYNA_DATA_DIR: {path}: {cause}")
