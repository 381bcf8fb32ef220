"""Names: the organiser's list and one person on it, and an account's own."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from kagitoyna.core.bad_input import takes_a_file
from kagitoyna.core.text import alphabetical
from kagitoyna.rosters.page import take_list
from tournaments.models import Claim, Entrant
from tournaments.running import entries
from tournaments.running.real_cards import claims, field
from tournaments.views.common import account_of, seen_tournament
from tournaments.views.entrant import ENTRY_CHANGES
from tournaments.views.real_cards.common import desk_url, only_real, own_night
from tournaments.views.real_cards.forms import PersonForm


@takes_a_file
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def add_list(request: HttpRequest, code: str) -> HttpResponse:
    tournament = own_night(request, code)
    field.check_takes_names(tournament)
    back = desk_url(tournament, tab="people")

    def save(lines: list[tuple[str, ...]]) -> HttpResponse:
        named = [[field.Named(name) for name in line] for line in lines]
        count = len(field.add(tournament.pk, account_of(request), named))
        words = ngettext("%(count)d entrant was added.", "%(count)d entrants were added.", count)
        messages.success(request, words % {"count": count})
        return redirect(back)

    return take_list(
        request,
        title=_("Add a list of names"),
        back=back,
        save=save,
        room=field.room_left(tournament),
        pairs=tournament.in_pairs,
        present=field.names_taken(tournament),
    )


@never_cache
@require_safe
@login_required
def person(request: HttpRequest, code: str, person_id: str) -> HttpResponse:
    tournament = own_night(request, code)
    found = get_object_or_404(tournament.persons.select_related("entrant", "user"), pk=person_id)
    is_gone = found.entrant.state in (Entrant.State.WITHDRAWN, Entrant.State.REMOVED)
    context = {
        "tournament": tournament,
        "person": found,
        "is_playing": tournament.running and found.until_round is None and not is_gone,
        "may_start_anew": field.may_start_anew(tournament, found.entrant),
        "is_unused": entries.is_unused(found.entrant),
    }
    return render(request, "tournaments/real_cards/person.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def own_name(request: HttpRequest, code: str) -> HttpResponse:
    tournament, user = only_real(seen_tournament(request, code)), account_of(request)
    if request.method == "POST":
        person_id = PersonForm(request.POST).checked()["person_id"]
        ENTRY_CHANGES.spend(user.pk)
        (claims.erase if "erase" in request.POST else claims.ask)(tournament.pk, user, person_id)
        return redirect(request.path)
    free = tournament.persons.filter(user=None, erased=False).exclude(until_round=0)
    asked = Claim.objects.filter(person__tournament=tournament, user=user)
    context = {
        "tournament": tournament,
        "own": tournament.persons.filter(user=user).first(),
        "claim": asked.select_related("person").first(),
        "free": sorted(free, key=lambda each: alphabetical(each.name)),
    }
    return render(request, "tournaments/real_cards/own_name.html", context)
