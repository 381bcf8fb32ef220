"""Reading the environment. A wrong value stops the start and is named."""

import math
import os
import secrets
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()

env = environ.Env()


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, most: float) -> float:
    value = text(name, str(default))
    try:
        parsed = float(value)
    except ValueError:
        parsed = math.nan
    if not 0 <= parsed <= most:
        raise ImproperlyConfigured(f"{name} must be a number from 0 to {most:g}, not {value!r}")
    return parsed


def data_dir() -> Path:
    usual = PACKAGE_DIR.parent / "data" if IN_CHECKOUT else Path("~/.local/share/kagitoyna")
    path = Path(text("KAGITOYNA_DATA_DIR", str(usual))).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"KAGITOYNA_DATA_DIR: {path}: {error.strerror}") from None
    return path


def stored_secret_key(directory: Path) -> str:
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
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"KAGITOYNA_DATA_DIR: {path}: {error.strerror}") from None
