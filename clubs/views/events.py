"""A club's events: the list, a new one, its entrants, and the calendar."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from accounts.views import form_page
from clubs import calendars, copies, entering, events, weeks
from clubs.models import Event
from clubs.seasons import planning
from clubs.views import forms
from clubs.views.common import Visit, as_file, for_anyone, for_helpers, for_readers, saved
from kagitoyna.core.addresses import absolute
from kagitoyna.core.limits import Limit
from kagitoyna.core.text import alphabetical, one_line
from tournaments.models import Tournament
from tournaments.views.settings import initial_of, settings_page

# Enough to plan a season at one sitting.
NEW_EVENTS = Limit("club-events", 60, 3600)
EVENTS_A_PAGE = 20
USUAL_CAP = 64
CALENDAR = "text/calendar; charset=utf-8"


@require_safe
@for_readers
def listing(visit: Visit) -> HttpResponse:
    club, pages = visit.club, Paginator(events.past(visit.club), EVENTS_A_PAGE)
    return visit.render(
        "events",
        coming=events.coming(club),
        page_obj=pages.get_page(visit.request.GET.get("page")),
        last=events.last(club) if visit.helps else None,
        calendar_key=calendars.key_for(visit.member) if visit.member else "",
    )


@form_page
@for_helpers
def create(visit: Visit) -> HttpResponse:
    club, user = visit.club, visit.account

    class Form(forms.NewEventForm):
        def __init__(self, *args: Any, **more: Any) -> None:
            super().__init__(*args, **more)
            self.offer_seasons(club)

    @transaction.atomic
    def save(**settings: Any) -> Tournament:
        event = events.create(club.pk, user, **settings)
        NEW_EVENTS.spend(user.pk)
        return event.tournament

    return settings_page(
        visit.request,
        None,
        save,
        initial=_usual_settings(visit),
        form_class=Form,
        template="clubs/new_event.html",
        context={"club": club},
    )


@form_page
@for_helpers
def edit(visit: Visit, event_code: str) -> HttpResponse:
    event = _event(visit, event_code)
    initial = {"season": event.season, "members_only": event.members_only}
    form = forms.EventForm(visit.posted, initial=initial | {"weekly": weeks.repeats(event)})
    form.offer_seasons(visit.club, event.season_id)

    def save() -> Tournament:
        events.change(event, visit.account, **form.cleaned_data)
        return event.tournament

    return saved(form, save) or visit.render("event", form=form, event=event)


@form_page
@for_helpers
def entrants(visit: Visit, event_code: str) -> HttpResponse:
    event = _event(visit, event_code)
    tournament = event.tournament
    listed = sorted(visit.club.members.present(), key=lambda member: alphabetical(member.name))
    form = forms.EntrantsForm(visit.posted, listed)

    def save() -> str:
        chosen, here = form.cleaned_data["members"], form.cleaned_data["here"]
        count = entering.enter(event, visit.account, chosen, here=here)
        words = ngettext("%(count)d member was entered.", "%(count)d members were entered.", count)
        messages.success(visit.request, words % {"count": count})
        # Chosen pairs are added one after another.
        if tournament.in_pairs and count == 2:
            return visit.request.path
        return reverse("tournaments:desk", args=[tournament.code])

    if done := saved(form, save):
        return done
    before = events.past(visit.club).filter(players__gt=0).first()
    return visit.render(
        "entrants",
        form=form,
        event=event,
        tournament=tournament,
        listed=listed,
        entered=entering.who_is_in(event, listed),
        came_last=entering.who_is_in(before, listed) if before else set(),
        ticked=getattr(form, "cleaned_data", {}).get("members", []),
    )


@require_safe
@for_anyone
def calendar(visit: Visit) -> HttpResponse:
    club = visit.club
    if not (visit.sees or calendars.is_key(club, visit.request.GET.get("key", ""))):
        visit.check_sees()
    write = partial(calendars.of_club, club, partial(absolute, visit.request))
    return as_file(visit, club.name, "ics", CALENDAR, write)


@require_safe
@for_readers
def event_calendar(visit: Visit, event_code: str) -> HttpResponse:
    event = _event(visit, event_code)
    write = partial(calendars.of_event, event, partial(absolute, visit.request))
    return as_file(visit, str(event), "ics", CALENDAR, write)


def _event(visit: Visit, code: str) -> Event:
    return get_object_or_404(visit.club.events.select_related("tournament"), tournament__code=code)


def _usual_settings(visit: Visit) -> dict[str, Any]:
    """The last event's if it is to be copied, and else the house rules."""
    club = visit.club
    seasons = planning.with_room(club)
    seasons = seasons.filter(code=one_line(visit.request.GET.get("season", ""))) or seasons
    if "copy" in visit.request.GET and (last := events.last(club)):
        tournament = last.tournament
        return initial_of(tournament) | {
            "name": copies.next_name(tournament.name),
            "starts_at": copies.next_start(tournament.starts_at, club.tzinfo, timezone.now()),
            "members_only": last.members_only,
            "season": seasons.filter(pk=last.season_id or 0).first() or seasons.first(),
        }
    # A round is shorter than a table's match, and plays all its hands.
    kept = set(club.rules.option_names) - {"hands", *club.rules.casual_options}
    rules = {name: getattr(club.options, name) for name in kept}
    listed = club.members.present()
    return rules | {
        "game": club.game,
        "real_cards": listed.filter(user=None).exists(),
        "private": not club.listed,
        "cap": max(USUAL_CAP, listed.count()),
        "season": seasons.first(),
    }
