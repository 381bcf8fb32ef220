"""The desk's buttons."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from games.rooms.forms import CheckedForm
from tournaments import store
from tournaments.models import Chair, Tournament
from tournaments.running.real_cards import claims, field, results, rounds
from tournaments.views.common import account_of
from tournaments.views.forms import EntrantForm, TableForm
from tournaments.views.real_cards import forms
from tournaments.views.real_cards.common import ACTS, desk_url, own_night


class Action(NamedTuple):
    # It may answer with a sentence, where the desk would not show what it did.
    do: Callable[..., str | None]
    form: type[CheckedForm] = CheckedForm
    tab: str = ""


def _add_one(tournament_id: int, by: User, name: str, partner: str) -> str:
    named = [field.Named(each) for each in (name, partner) if each]
    entrant = field.add(tournament_id, by, [named], here=True)[0][0].entrant
    words: dict[str, object] = {"name": entrant.name}
    if chair := Chair.objects.filter(entrant=entrant).select_related("table").first():
        return _("%(name)s is added, and sits at table %(table)d.") % (
            words | {"table": chair.table.number}
        )
    if entrant.byes.exists():
        return _("%(name)s is added, and has a bye in this round.") % words
    if Tournament.objects.get(pk=tournament_id).running:
        return _("%(name)s is added, and plays from the next round.") % words
    return _("%(name)s is added, and checked in.") % words


def _substitute(tournament_id: int, by: User, person_id: int, name: str, keeps_points: bool) -> str:
    field.substitute(tournament_id, by, person_id, name, keeps_points=keeps_points)
    return _("The substitute is in. A printed slip still works: correct the name with a pen.")


ACTIONS = {
    "add": Action(_add_one, forms.NewcomerForm, "people"),
    "check-in": Action(field.check_in, EntrantForm, "people"),
    "check-in-all": Action(field.check_in_all, tab="people"),
    "check-out": Action(field.check_out, EntrantForm, "people"),
    "substitute": Action(_substitute, forms.SubstitutionForm),
    "rename": Action(claims.rename, forms.RenamingForm, "people"),
    "strike-off": Action(claims.strike_off, forms.PersonForm, "people"),
    "erase": Action(claims.erase, forms.PersonForm, "people"),
    "unlink": Action(claims.unlink, forms.PersonForm, "people"),
    "agree": Action(claims.agree, forms.ClaimForm, "people"),
    "decline": Action(claims.decline, forms.ClaimForm, "people"),
    "draw": Action(rounds.draw, forms.DrawForm),
    "draw-again": Action(rounds.draw_again, forms.RedrawForm),
    "take-back": Action(rounds.take_back),
    "swap": Action(rounds.swap, forms.SwapForm),
    "start": Action(rounds.start, forms.RoundForm),
    "rounds": Action(rounds.set_rounds, forms.RoundsForm),
    "finish": Action(rounds.finish),
    "accept": Action(results.accept, forms.AcceptanceForm),
    "give-back": Action(results.give_back, TableForm, "tables"),
    "new-link": Action(results.renew_link, TableForm, "tables"),
}


@require_POST
@login_required
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    tournament, (do, form, tab) = own_night(request, code), ACTIONS[action]
    ACTS.spend(request.user.pk)
    said = do(tournament.pk, account_of(request), **form(request.POST).checked())
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Trigger": f"live:{store.TOPIC}"})
    if said:
        messages.success(request, said)
    return redirect(desk_url(tournament, tab=tab))
