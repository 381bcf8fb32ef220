"""`manage.py` with one guard taken out, to show that bin/chaos notices."""

import sys
from datetime import timedelta

import django
from django.core.management import execute_from_command_line


def main(guard: str, arguments: list[str]) -> None:
    django.setup()
    from games.matches import tasks
    from games.matches.clock import uptime

    if guard == "sweep":
        tasks.SWEEP_SLACK = timedelta(days=1)
    elif guard == "outage":
        uptime.was_down_since = lambda moment: False
        uptime.web_processes = dict
    execute_from_command_line(["kagitoyna", *arguments])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
