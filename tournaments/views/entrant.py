"""An entrant's buttons."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from kagitoyna.core.limits import Limit
from tournaments import store
from tournaments.running import entrant_status, entries, organiser_calls
from tournaments.views.common import account_of, tournament_at
from tournaments.views.forms import EntryForm

ENTRY_CHANGES = Limit("tournament-entries", 30, 600)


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
    entrant_status.add_seed(tournament_at(code), account_of(request), given["seed"])
    return HttpResponse(status=204)


@require_POST
@login_required
def call(request: HttpRequest, code: str) -> HttpResponse:
    organiser_calls.call_organiser(tournament_at(code).pk, account_of(request))
    return HttpResponse(status=204, headers={"HX-Trigger": f"live:{store.TOPIC}"})
