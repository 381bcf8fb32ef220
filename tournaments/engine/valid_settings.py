"""Which settings make a tournament that can be played."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from games.rules.game import AnyGame
from games.rules.paper import papers
from games.rules.setup import MOST_HANDS

MOST_ROUNDS = 15
MOST_ENTRANTS = 1024
CUTS = (2, 4, 8, 16, 32, 64)
RANGES = {
    "hands": (1, MOST_HANDS),
    "turn_seconds": (10, 120),
    "cap": (2, MOST_ENTRANTS),
    "round_minutes": (1, 300),
    "break_seconds": (0, 3600),
}


def usual_round_minutes(rules: AnyGame, hands: int) -> int:
    return 5 + hands * rules.minutes_a_hand


def cuts_for(table_size: int) -> list[int]:
    """The usual ones, and those that narrow to a final with every table full."""
    exact = {table_size**rounds for rounds in range(1, len(CUTS) + 1)}
    return sorted(cut for cut in exact.union(CUTS) if table_size <= cut <= max(CUTS))


def faults(settings: Any) -> Iterator[tuple[str, str]]:
    """Each setting of a tournament that is impossible, with the reason."""
    ranges = RANGES | ({} if settings.format == "knockout" else {"rounds": (1, MOST_ROUNDS)})
    outside = [
        (name, _("Choose a number from %(least)d to %(most)d.") % {"least": least, "most": most})
        for name, (least, most) in ranges.items()
        if getattr(settings, name) is None or not least <= getattr(settings, name) <= most
    ]
    yield from outside
    if not outside and settings.round_minutes < settings.hands:
        yield "round_minutes", _("A round needs at least a minute for each hand.")
    game = {"game": settings.rules.title}
    if settings.partners and not settings.in_pairs:
        yield "partners", _("%(game)s is not played in pairs.") % game
    if settings.duplicate and not settings.rules.duplicable:
        yield "duplicate", _("%(game)s cannot be played with the same deals at every table.") % game
    elif settings.duplicate and settings.format == "knockout":
        yield "duplicate", _("A knockout is decided at each table, so it cannot use duplicate.")
    elif settings.duplicate and not outside and settings.cap <= settings.table_size:
        yield "duplicate", _("Duplicate compares tables, so the cap must allow at least two.")
    if settings.real_cards and settings.game not in papers():
        yield "real_cards", _("%(game)s has no score sheet for real cards.") % game
    elif settings.real_cards and (settings.rated or settings.duplicate):
        yield "real_cards", _("With real cards there are no points of the site, and no duplicate.")
    if settings.format == "knockout" and settings.rounds:
        yield "rounds", _("The number of entrants decides a knockout's rounds.")
    if settings.cut and not outside and (reason := _cut_fault(settings)):
        yield "cut", reason


def _cut_fault(settings: Any) -> str | None:
    if settings.format == "knockout":
        return _("A top cut follows a Swiss or a league, not a knockout.")
    if settings.cut not in (cuts := cuts_for(settings.table_size)):
        return _("A top cut of this game is one of %(cuts)s.") % {"cuts": ", ".join(map(str, cuts))}
    if settings.cut > settings.cap:
        return _("The top cut cannot be larger than the cap.")
    return None
