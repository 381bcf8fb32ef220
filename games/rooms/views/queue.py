"""Rakip bul: choosing a queue, joining it, and waiting in it from another page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HTMX_STOP_POLLING

from games.rooms import crowd, matchmaking, meanwhile, seating
from games.rooms.forms import SeatForm
from games.rooms.models import Room
from games.rooms.views.visitors import (
    changing_tables,
    count_new_table,
    go,
    known_game,
    named_player,
    present_player,
)
from games.rules import GAMES

# In the session, so that no other page has to ask the database whether to show the line.
QUEUED_KEY = "queued"


@never_cache
@require_safe
def choose(request: HttpRequest) -> HttpResponse:
    now = crowd.current()
    games = [
        (rules, now.waiting[name, False], now.waiting[name, True]) for name, rules in GAMES.items()
    ]
    return render(request, "rooms/find.html", {"crowd": now, "games": games})


@require_POST
def play_now(request: HttpRequest, game: str) -> HttpResponse:
    known_game(game)
    rated = bool(request.POST.get("rated"))
    player = named_player(request, SeatForm(request.POST).checked()["name"], rated=rated)
    if own := matchmaking.chosen_room(player, game, rated=rated):
        words = _("You already have a seat at this table. Leave it to look for other players.")
        messages.info(request, words)
        return redirect(own)
    with changing_tables(request, player), matchmaking.one_at_a_time():
        room = matchmaking.join_fitting_room(player, game, rated=rated)
        if room is None:
            count_new_table(request, player)
            room = matchmaking.open_eager_room(player, game, rated=rated)
    return redirect(room)


@require_POST
def step_out(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code)
    meanwhile.step_out(room, present_player(request))
    request.session[QUEUED_KEY] = True
    return go(request, reverse("rooms:quick", args=[room.game]))


@require_POST
def line(request: HttpRequest) -> HttpResponse:
    """Every page of someone who waits elsewhere asks for it, and that keeps their place."""
    player = present_player(request)
    room = meanwhile.keep_place(player)
    if room and "leave" in request.POST:
        seating.leave(room.pk, player.pk)
    elif room:
        context = {"room": room, "is_called": meanwhile.is_called(room, player)}
        return render(request, "rooms/_queue_line.html", context)
    request.session.pop(QUEUED_KEY, None)
    return render(request, "rooms/_queue_line.html", {"has_left": True}, status=HTMX_STOP_POLLING)
