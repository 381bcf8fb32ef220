"""One table's result, and the page on which two people change seats."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.scorepads.showing import Shown
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import Table, Tournament
from tournaments.reporting import room
from tournaments.running.real_cards import results
from tournaments.views.common import Context, account_of
from tournaments.views.real_cards.common import ACTS, desk_url, own_night, report_of
from tournaments.views.real_cards.forms import TotalsForm


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def result(request: HttpRequest, code: str, table_id: str) -> HttpResponse:
    tournament = own_night(request, code)
    table = get_object_or_404(
        store.tables_of(tournament).select_related("round", "pad"), pk=table_id
    )
    report = report_of(tournament)
    if table.round.number > len(report.rounds) or not table.pad:
        raise Http404
    round_ = report.rounds[table.round.number - 1]
    sitting = round_.tables[table.number - 1]
    columns = room.columns(tournament, room.by_seat(tournament, report, round_, sitting))
    data = request.POST if request.method == "POST" else None
    form = TotalsForm(
        data, initial=_as_it_is(tournament, table, columns), sitting=sitting, columns=columns
    )
    if form.is_valid():
        try:
            ACTS.spend(request.user.pk)
            results.type_totals(tournament.pk, account_of(request), table.pk, **form.result())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            words = _("The result of table %(number)d is saved.")
            messages.success(request, words % {"number": table.number})
            query: Context = {"tab": "tables", "round": round_.number} if sitting.ended else {}
            return redirect(desk_url(tournament, **query))
    context = {
        "tournament": tournament,
        "table": table,
        "round": round_,
        "form": form,
        "pad": Shown(table.pad),
        "report": report,
        "is_past": round_.number < tournament.round_number,
    }
    return render(request, "tournaments/real_cards/result.html", context)


@never_cache
@require_safe
@login_required
def seats(request: HttpRequest, code: str) -> HttpResponse:
    tournament = own_night(request, code)
    report = report_of(tournament)
    if tournament.phase not in (Tournament.Phase.SEATING, Tournament.Phase.PLAYING):
        return redirect(desk_url(tournament))
    round_ = report.rounds[-1]
    in_round = {side.entrant for side in round_.everyone}
    late = [row for row in report.standings if row.active and row.entrant not in in_round]
    context = {"tournament": tournament, "round": round_, "late": [] if round_.knockout else late}
    return render(request, "tournaments/real_cards/seats.html", context)


def _as_it_is(tournament: Tournament, table: Table, columns: list[room.Column]) -> Context:
    latest = table.typed_results.last()
    if latest is None:
        return {"replaces": 0}
    forfeits = latest.forfeits or [""] * tournament.rules.seats
    return {
        "replaces": latest.revision,
        "void": latest.void,
        "absent": [at for at, side in enumerate(tournament.sides) if forfeits[side[0]]],
        **{f"total_{at}": latest.totals[column.seats[0]] for at, column in enumerate(columns)},
    }
