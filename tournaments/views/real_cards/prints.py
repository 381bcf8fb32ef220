"""Pages for A4."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_of
from tournaments.models import Tournament
from tournaments.reporting import listings, room
from tournaments.views.common import Context, seen_tournament
from tournaments.views.real_cards.common import (
    number_in,
    only_real,
    own_night,
    report_of,
    round_asked,
)

FOR_ALL = ("tables", "names", "standings", "podium")
# A slip of more hands needs a whole sheet.
HANDS_ON_HALF_A_SHEET = 11


@never_cache
@require_safe
def sheet(request: HttpRequest, code: str, what: str) -> HttpResponse:
    tournament = only_real(seen_tournament(request, code))
    report = report_of(tournament)
    round_ = round_asked(request, report)
    context: Context = {}
    if round_ and what == "tables":
        seated = [room.by_seat(tournament, report, round_, table) for table in round_.tables]
        context = {"tables": seated}
    elif round_ and what == "names":
        context = {"places": room.by_name(tournament, report, round_)}
    elif round_:
        round_ = next((each for each in reversed(report.rounds) if each.counts_byes), round_)
        podium = listings.podium(tournament, report)
        context = {"page_obj": report.standings, "report": report, "podium": podium}
    return _printed(request, tournament, what, {"round": round_, **context})


@never_cache
@require_safe
@login_required
def slips(request: HttpRequest, code: str) -> HttpResponse:
    """Only for the desk: whoever has a slip can write on its table's pad."""
    tournament = own_night(request, code)
    report = report_of(tournament)
    round_, only = round_asked(request, report), number_in(request, "table")
    printed = [
        (table, room.columns(tournament, room.by_seat(tournament, report, round_, table.sitting)))
        for table in (room.tables(tournament, round_) if round_ else ())
        if round_ and only in (0, table.sitting.number)
    ]
    context = {
        "round": round_,
        "slips": printed,
        "hands": range(1, tournament.hands + 1),
        "is_long": tournament.hands > HANDS_ON_HALF_A_SHEET,
    }
    return _printed(request, tournament, "slips", context)


def _printed(
    request: HttpRequest, tournament: Tournament, what: str, context: Context
) -> HttpResponse:
    may_organise = tournament.may_be_run_by(player_of(request))
    shared = {"tournament": tournament, "what": what, "may_organise": may_organise}
    return render(request, f"tournaments/prints/{what}.html", shared | context)
