"""What the event after this one is like."""

import re
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from accounts.models import User
from clubs.models import MOST_TITLE_LENGTH
from tournaments.models import Tournament
from tournaments.running import creation

# "Salı gecesi 3", "#3" and "3. hafta", but not a year, a date or "3-5-8".
_NUMBER = re.compile(r"(?<![^\s#])\d{1,2}(?=$|\. ?(hafta|gece|ayak|etap|week|night))", re.I)


def next_name(name: str) -> str:
    following = _NUMBER.sub(lambda found: str(int(found[0]) + 1), name, count=1)
    return following if len(following) <= MOST_TITLE_LENGTH else name


def next_start(start: datetime, zone: ZoneInfo, now: datetime) -> datetime:
    """The same weekday and time on the zone's clocks, even if they have been changed meanwhile."""
    start = start.astimezone(zone).replace(second=0, microsecond=0) + timedelta(days=7)
    while start <= now:
        start += timedelta(days=7)
    return start


def settings_after(last: Tournament, organiser: User) -> dict[str, Any]:
    """All but the start."""
    changed = {"name": next_name(last.name), "rated": last.rated and organiser.is_staff}
    return creation.settings_of(last) | changed
