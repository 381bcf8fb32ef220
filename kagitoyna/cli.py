"""The command line behind both `manage.py` and the installed `kagitoyna`."""

import os
import sys
from importlib import import_module

# By name, the module of each command that needs none of the site's settings.
OFFLINE_COMMANDS = {
    name: f"games.offline.{name}" for name in ("arena", "replay", "simulate", "suggest", "verify")
} | {"rehearse": "tournaments.rehearsal.command", "roster": "kagitoyna.rosters.command"}


def main() -> None:
    arguments = sys.argv[1:]
    if arguments[:1] == ["help"] and arguments[1:2] and arguments[1] in OFFLINE_COMMANDS:
        arguments = [arguments[1], "--help"]
    if arguments and arguments[0] in OFFLINE_COMMANDS:
        sys.exit(_run_offline(arguments[0], arguments[1:]))
    _run_django()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print("\n[no database needed]", *OFFLINE_COMMANDS, sep="\n    ")


def _run_offline(name: str, arguments: list[str]) -> int:
    try:
        return int(import_module(OFFLINE_COMMANDS[name]).main(arguments))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep the flush at exit from complaining.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run_django() -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kagitoyna.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (loading the settings checks them)
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    execute_from_command_line(sys.argv)
