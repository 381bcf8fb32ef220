"""The result of a table that had no match here: a sheet is typed in, and perhaps corrected."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.matches.models import Forfeit
from games.matches.settlement import placing
from games.rules.sheet import Sheet
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import MOST_TEXT_LENGTH, Act, Table, Tournament, TypedResult
from tournaments.running import impartiality, organising, progress

MOST_SCORE = 99_999


def enter(tournament_id: int, by: User, table_id: int, sheet: Sheet, **more: Any) -> TypedResult:
    with organising.acting(tournament_id, by, when_over=True) as tournament:
        return record(tournament, by, table_to_type(tournament, table_id), sheet, **more)


def record(
    tournament: Tournament,
    by: User,
    table: Table,
    sheet: Sheet,
    *,
    forfeits: Mapping[int, Forfeit] | None = None,
    void: bool = False,
    put_last: Sequence[int] = (),
    replaces: int = 0,
    reason: str = "",
) -> TypedResult:
    """A correction names the revision that it `replaces`, and its reason. Twice is as once."""
    forfeits = forfeits or {}
    impartiality.check_tournament(by, tournament)
    for fault in _faults(tournament, table, sheet, [*forfeits, *put_last], void=void):
        raise Refused(fault)
    slip = _slip(tournament, table, sheet, forfeits)
    fields = placing.outcome(slip, void=void, put_last=put_last)
    fields["sheet"] = [list(hand) for hand in sheet.hands]
    latest = table.typed_results.last()
    if latest and all(getattr(latest, name) == value for name, value in fields.items()):
        return latest
    if replaces != table.seen_revision:
        raise Refused(_("This table's result has changed meanwhile. Look at it again first."))
    if latest:
        _log_correction(tournament, by, table, reason)
        fields["reason"] = reason.strip()
    return _save(tournament, by, table, fields)


def table_to_type(tournament: Tournament, table_id: int) -> Table:
    table = store.tables_of(tournament).filter(pk=table_id).select_related("round").first()
    if table is None:
        raise Refused(_("That table is not in this tournament."))
    if table.match_id:
        raise Refused(_("That table has a match on the site, so only a ruling changes its result."))
    if tournament.phase == Tournament.Phase.CANCELLED:
        raise Refused(_("The tournament is over."))
    return table


def _faults(
    tournament: Tournament, table: Table, sheet: Sheet, named: list[int], *, void: bool
) -> Iterator[str]:
    """Each check counts on those before it."""
    seats, hands = tournament.rules.seats, tournament.hands
    lines = [sheet.totals, sheet.burns_by_seat, *sheet.hands]
    if sheet.options != tournament.options:
        yield _("This sheet was kept by other settings than the tournament's.")
    if any(len(line) != seats for line in lines) or not set(named) <= set(range(seats)):
        yield _("A table of this game has %(seats)d seats.") % {"seats": seats}
    if any(abs(score) > MOST_SCORE for line in lines for score in line):
        yield _("No score can be beyond %(most)d.") % {"most": MOST_SCORE}
    if len(sheet.hands) > hands:
        yield _("A match of this tournament has %(hands)d hands at most.") % {"hands": hands}
    if not (sheet.finished or void):
        yield _("This sheet is not finished.")
    if table.round.duplicate and len(sheet.hands) < hands and not void:
        yield _("Duplicate compares hands, so it needs the scores of every hand.")
    # A burn resets a total, which only the game's rules can follow.
    sums = tuple(map(sum, zip(*sheet.hands, strict=True)))
    if sheet.hands and not any(sheet.burns) and sums != tuple(sheet.totals):
        yield _("The totals are not what the hands add up to.")


def _slip(
    tournament: Tournament, table: Table, sheet: Sheet, forfeits: Mapping[int, Forfeit]
) -> placing.Slip:
    rules, sides = tournament.rules, tournament.sides
    people = frozenset(seat for chair in table.chairs.all() for seat in sides[chair.side])
    return placing.Slip(rules, sheet, people, [forfeits.get(at, "") for at in range(rules.seats)])


def _log_correction(tournament: Tournament, by: User, table: Table, reason: str) -> None:
    if not 0 < len(reason.strip()) <= MOST_TEXT_LENGTH:
        words = _("A correction needs a reason, of %(most)d characters at most.")
        raise Refused(words % {"most": MOST_TEXT_LENGTH})
    organising.log(
        tournament,
        by,
        Act.Kind.RULE,
        table=table,
        text=reason.strip(),
        round_number=table.round.number,
    )
    text = gettext_noop("%(name)s, who plays in %(tournament)s, ruled on a match of it.")
    impartiality.tell_entrants(tournament, by, text)


def _save(tournament: Tournament, by: User, table: Table, fields: dict[str, Any]) -> TypedResult:
    table.seen_revision += 1
    table.save(update_fields=["seen_revision"])
    result = TypedResult(table=table, revision=table.seen_revision, by=by, **fields)
    result.save()
    if tournament.phase == Tournament.Phase.FINISHED:
        progress.award_trophies(tournament)
    return result
