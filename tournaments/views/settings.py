"""Creating a tournament, and changing its settings."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit
from tournaments.models import Tournament
from tournaments.running import creation
from tournaments.views.common import ACTS, Context, account_of, own_tournament
from tournaments.views.forms import TournamentForm

NEW_TOURNAMENTS = Limit("tournaments", 10, 3600)
USUAL_NOTICE = timedelta(minutes=20)
# The names of people who have no account are not for the site's list, unless that is wanted.
WITH_REAL_CARDS = {"real_cards": True, "private": True}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def create(request: HttpRequest) -> HttpResponse:
    user = account_of(request)

    @transaction.atomic
    def save(**settings: object) -> Tournament:
        tournament = creation.create(user, **settings)
        NEW_TOURNAMENTS.spend(user.pk)
        return tournament

    initial: Context = dict(WITH_REAL_CARDS) if "real_cards" in request.GET else {}
    return settings_page(request, None, save, initial=initial)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, code: str) -> HttpResponse:
    tournament = own_tournament(request, code)

    def save(**settings: object) -> Tournament:
        ACTS.spend(request.user.pk)
        creation.edit(tournament.pk, account_of(request), **settings)
        return tournament

    return settings_page(request, tournament, save, initial=initial_of(tournament))


def initial_of(tournament: Tournament) -> Context:
    names = (
        TournamentForm.base_fields.keys() - {"zone"} - (set() if tournament.rounds else {"rounds"})
    )
    return {name: getattr(tournament, name) for name in names} | tournament.house_rules


def settings_page(
    request: HttpRequest,
    tournament: Tournament | None,
    save: Callable[..., Tournament],
    *,
    initial: Context,
    form_class: type[TournamentForm] = TournamentForm,
    template: str = "tournaments/settings.html",
    context: Context | None = None,
) -> HttpResponse:
    """`save` gets the form's fields, and may refuse."""
    start = initial.setdefault("starts_at", _usual_start())
    data = request.POST if request.method == "POST" else None
    form = form_class(data, initial=initial, by=account_of(request))
    if form.is_valid():
        try:
            chosen = form.chosen()
            saved = save(**chosen)
            return (
                redirect("tournaments:desk", saved.code)
                if chosen["real_cards"]
                else redirect(saved)
            )
        except ValidationError as error:
            form.add_error(None, error)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    own = {"form": form, "tournament": tournament, "start": start}
    return render(request, template, own | (context or {}))


def _usual_start() -> datetime:
    soon = timezone.now() + USUAL_NOTICE
    return soon.replace(minute=soon.minute // 5 * 5, second=0, microsecond=0)
