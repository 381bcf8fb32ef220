"""An entrant's buttons, and the tournament's bar on a table's page."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import player_of
from games.matches import access
from kagitoyna.limits import Limit
from tournaments import calls, entries, standpoint, store
from tournaments.forms import EntryForm
from tournaments.models import Act, Table
from tournaments.views.common import Context, account_of, tournament_at

ENTRY_CHANGES = Limit("tournament-entries", 30, 600)
TABLES = Table.objects.select_related("round__tournament", "match").defer("match__live", "sheet")


@require_POST
@login_required
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    tournament, user = tournament_at(code), account_of(request)
    given = EntryForm(request.POST).checked()
    ENTRY_CHANGES.spend(user.pk)
    match action:
        case "enter":
            entries.enter(tournament.pk, user, given["partner"])
        case "accept":
            entries.accept(tournament.pk, user, given["entrant"] or 0)
        case "decline":
            entries.decline(tournament.pk, user, given["entrant"] or 0)
        case "check-in":
            entries.check_in(tournament.pk, user)
        case "withdraw":
            entries.withdraw(tournament.pk, user)
    return redirect(tournament)


@require_POST
@login_required
def seed(request: HttpRequest, code: str) -> HttpResponse:
    given = EntryForm(request.POST).checked()
    standpoint.add_seed(tournament_at(code), account_of(request), given["seed"])
    return HttpResponse(status=204)


@require_POST
@login_required
def call(request: HttpRequest, code: str) -> HttpResponse:
    calls.call_organiser(tournament_at(code).pk, account_of(request))
    return HttpResponse(status=204, headers={"HX-Trigger": f"live:{store.TOPIC}"})


@never_cache
@require_safe
def bar(request: HttpRequest, match_code: str) -> HttpResponse:
    table, player = get_object_or_404(TABLES, match__code=match_code), player_of(request)
    if table.match is None or not access.may_watch(table.match, player):
        raise Http404
    return render(request, "tournaments/_bar.html", bar_context(table, player))


def bar_context(table: Table, player: User | None) -> Context:
    tournament = table.round.tournament
    own = standpoint.standpoint_of(tournament, player)
    # A spectator must not learn the link of a tournament that is by link only.
    may_know = not tournament.private or own.entrant or tournament.may_be_run_by(player)
    announcements = tournament.acts.filter(kind=Act.Kind.ANNOUNCE)
    return {
        "tournament": tournament,
        "table": table,
        "own": own,
        "may_know": bool(may_know),
        "called": table.calls.filter(answered=False).exists(),
        "announcement": announcements.first() if may_know else None,
        "spread_ms": round(store.spread_seconds(tournament.entrants.count()) * 1000),
    }
