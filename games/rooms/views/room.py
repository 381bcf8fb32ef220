"""The waiting room."""

import hashlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.players import player_of
from accounts.sockets import PageSocket
from games.matches.models import Level
from games.rooms import matchmaking, seating
from games.rooms.forms import SeatForm
from games.rooms.models import Room
from games.rooms.views.visitors import named_player, present_player
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit

SEAT_NAMES = [
    pgettext_lazy("seat", "South"),
    pgettext_lazy("seat", "East"),
    pgettext_lazy("seat", "North"),
    pgettext_lazy("seat", "West"),
]
ACTS = Limit("room-acts", 60, 30)


@never_cache
@require_safe
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    return _show(request, code)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    if action not in ("sit", "leave", "bot", "remove", "seed", "start"):
        raise Http404
    room, form = get_object_or_404(Room, code=code), SeatForm(request.POST)
    if not (sitting := action == "sit"):
        # Every button sends the name field, and only this one takes it.
        del form.fields["name"]
    data = form.checked()
    player = named_player(request, data["name"], rated=room.rated) if sitting else None
    player = player or present_player(request)
    ACTS.spend(player.pk)
    level = data["level"] or Level.ORTA
    if action == "leave":
        seating.leave(room.pk, player.pk)
        return _go(request, "rooms:lobby")
    if sitting:
        seating.sit(room.pk, player, data["index"])
    elif action == "bot":
        seating.add_bot(room.pk, player, _given(data["index"]), level)
    elif action == "remove":
        seating.remove(room.pk, player, _given(data["seat"]))
    seating.give_seed(room.pk, player, data["seed"])
    if action == "start":
        seating.start(room.pk, player, level)
    seating.start_if_eager(room.pk)
    return _show(request, code) if "HX-Request" in request.headers else redirect(room)


def _given(seat: int | None) -> int:
    if seat is None:
        raise Refused(_("Choose a seat."))
    return seat


def _show(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room.objects.select_related("match", "deal_set"), code=code)
    if room.match:
        return _go(request, room.match.get_absolute_url())
    context = _context(request, room)
    # The same seats are not sent again, so a refresh never lands between a press and its release.
    drawn = render_to_string("rooms/_seats.html", context)
    context |= {"seats_html": drawn, "shown": hashlib.sha256(drawn.encode()).hexdigest()[:16]}
    if "HX-Request" not in request.headers:
        return render(request, "rooms/room.html", context)
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=204)
    return render(request, "rooms/_room_state.html", context)


def _context(request: HttpRequest, room: Room) -> dict[str, Any]:
    player = player_of(request)
    if player:
        room.seats.filter(user=player).update(seen_at=timezone.now())
    taken = {seat.index: seat for seat in room.seats.select_related("user")}
    return {
        "room": room,
        "places": [(index, name, taken.get(index)) for index, name in enumerate(SEAT_NAMES)],
        "own": next((s for s in taken.values() if player and s.user_id == player.pk), None),
        "full": len(taken) == len(SEAT_NAMES),
        "is_host": bool(player and player.pk == room.host_id),
        "removed": bool(player and room.removed.filter(pk=player.pk).exists()),
        "needs_account": room.rated and (player is None or player.is_guest),
        "is_guest": player is None or player.is_guest,
        "name_field": SeatForm(initial={"name": player.name if player else ""})["name"],
        "offers_bots": matchmaking.offers_bots(room),
        "levels": list(Level),
        "link": request.build_absolute_uri(room.get_absolute_url()),
        "socket": PageSocket.url_for(room.group),
    }


def _go(request: HttpRequest, to: str) -> HttpResponse:
    response = redirect(to)
    return HttpResponseClientRedirect(response.url) if "HX-Request" in request.headers else response
