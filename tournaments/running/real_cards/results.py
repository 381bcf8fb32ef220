"""A real table's result: accepted from its pad, or typed from its slip."""

from collections.abc import Collection, Sequence
from typing import Any

from accounts.models import User
from games.matches.models import Forfeit
from games.rules.sheet import Sheet
from games.scorepads import pads
from tournaments.models import Act, Table, Tournament
from tournaments.running import organising, typed_results
from tournaments.running.real_cards import desk, rounds


def accept(
    tournament_id: int, by: User, table_id: int, version: int, replaces: int = 0, reason: str = ""
) -> None:
    """`version` is that of the pad as the organiser saw it."""
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        table = typed_results.table_to_type(tournament, table_id)
        sheet = pads.lock(table.pad_id or 0, version).sheet
        _record(tournament, by, table, sheet, replaces=replaces, reason=reason)


def type_totals(
    tournament_id: int,
    by: User,
    table_id: int,
    totals: Sequence[int],
    *,
    absent: Collection[int] = (),
    void: bool = False,
    replaces: int = 0,
    reason: str = "",
) -> None:
    """`totals` are by seat. `absent` are the sides that did not come, or left in mid-match."""
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        table = typed_results.table_to_type(tournament, table_id)
        sheet = pads.totals_sheet(tournament.game, tournament.options, totals)
        pad = pads.lock(table.pad_id or 0)
        if pad.sheet.finished and tuple(pad.sheet.totals) == tuple(sheet.totals):
            # The slip says what the pad does, so the hands are known after all.
            sheet = pad.sheet
        forfeits = {seat: Forfeit.NO_SHOW for side in absent for seat in tournament.sides[side]}
        more = {"void": void, "forfeits": forfeits, "replaces": replaces, "reason": reason}
        _record(tournament, by, table, sheet, **more)


def give_back(tournament_id: int, by: User, table_id: int) -> None:
    """The table may write again. A result that it already has stands until a new one is taken."""
    with desk.acting(tournament_id, by, when_over=True) as tournament:
        pads.unlock(typed_results.table_to_type(tournament, table_id).pad_id or 0)


def renew_link(tournament_id: int, by: User, table_id: int) -> None:
    """For a slip that got into the wrong hands."""
    with desk.acting(tournament_id, by) as tournament:
        table = typed_results.table_to_type(tournament, table_id)
        assert table.pad
        pads.reseat(table.pad.pk, table.pad.names, new_link=True)
        organising.log(tournament, by, Act.Kind.NEW_SLIP, round_number=table.round.number)


def _record(tournament: Tournament, by: User, table: Table, sheet: Sheet, **more: Any) -> None:
    if tournament.phase == Tournament.Phase.SEATING and not table.round.closed:
        # The room has played, whether or not anybody pressed the button.
        rounds.begin(tournament, by)
    typed_results.record(tournament, by, table, sheet, **more)
    rounds.close_if_complete(tournament)
