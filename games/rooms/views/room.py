"""The waiting room."""

import hashlib
from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from accounts.players import player_of
from accounts.sockets import PageSocket
from games.matches import access
from games.matches.models import Level, Match
from games.matches.table.words import compass
from games.rooms import crowd, listing, matchmaking, rematches, seating
from games.rooms.forms import SeatForm
from games.rooms.models import Room, RoomSeat
from games.rooms.teams import Team, teams_of
from games.rooms.views.visitors import go, named_player, present_player
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit

ACTIONS = ("sit", "leave", "away", "bot", "remove", "free", "admit", "pair", "seed", "start")
ACTS = Limit("room-acts", 60, 30)


@never_cache
@require_safe
def room_page(request: HttpRequest, code: str) -> HttpResponse:
    return _show(request, code)


@require_POST
def act(request: HttpRequest, code: str, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    room, form = get_object_or_404(Room, code=code), SeatForm(request.POST)
    if not (sitting := action == "sit"):
        # Every button sends the name field, and only this one takes it.
        form.errors.pop("name", None)
    data = form.checked()
    player = named_player(request, data["name"], rated=room.rated) if sitting else None
    player = player or present_player(request)
    ACTS.spend(player.pk)
    level = data["level"] or Level.ORTA
    if action == "leave":
        seating.leave(room.pk, player.pk)
        return go(request, "rooms:lobby")
    if action == "away":
        seating.mark_away(room, player)
        return HttpResponse(status=204)
    if sitting:
        seating.reopen(room.pk, player, data["index"])
        seating.sit(room.pk, player, data["index"])
    elif action == "bot":
        seating.add_bot(room.pk, player, _given(data["index"]), level)
    elif action in ("remove", "free"):
        seating.remove(room.pk, player, _given(data["seat"]), only_if_away=action == "free")
    elif action == "pair":
        seating.pair_with(room.pk, player, _given(data["seat"]))
    elif action == "admit":
        seating.admit(room.pk, player, data["person"] or 0)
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
    rooms = Room.objects.select_related("match", "deal_set")
    room, player = get_object_or_404(rooms, code=code), player_of(request)
    if player and seating.mark_present(room, player):
        matchmaking.settle(room.game)
        room = rooms.get(pk=room.pk)
    if room.merged_into:
        return go(request, room.merged_into.get_absolute_url())
    if room.match and _belongs_at_table(room, room.match, player):
        return go(request, room.match.get_absolute_url())
    context = _context(request, room, player)
    # The same seats are not sent again, so a refresh never lands between a press and its release.
    drawn = render_to_string("rooms/_seats.html", context)
    context |= {"seats_html": drawn, "shown": hashlib.sha256(drawn.encode()).hexdigest()[:16]}
    if "HX-Request" not in request.headers:
        return render(request, "rooms/room.html", context)
    if request.GET.get("shown") == context["shown"]:
        return HttpResponse(status=204)
    return render(request, "rooms/_room_state.html", context)


def _belongs_at_table(room: Room, match: Match, player: User | None) -> bool:
    """A player who has been there has pressed Back. One who lost their seat is told so."""
    if seat := player and match.seats.filter(user=player).first():
        return not seat.arrived
    return access.may_watch(match, player) and not _lost_seat(room, player)


def _lost_seat(room: Room, player: User | None) -> bool:
    return bool(player and room.former.filter(pk=player.pk).exists())


def _places(room: Room, taken: dict[int, RoomSeat], teams: list[Team]) -> Iterator[tuple[Any, ...]]:
    """Each seat's number, bearing, bearing's name and team, who has it, and who partners it."""
    for index, (bearing, name) in enumerate(compass(room.rules.seats).items()):
        team = next((team for team in teams if index in team.seats), Team("", {}))
        partner = next((seat for at, seat in team.seats.items() if at != index), None)
        yield index, bearing, name, team.letter, taken.get(index), partner


def _queue(room: Room) -> dict[str, Any]:
    now = crowd.current()
    waiting = max(now.waiting[room.game, room.rated], len(room.present()))
    online = now._replace(online=max(now.online, waiting))
    return {"crowd": online, "waiting": waiting, "reach": matchmaking.reach(room)}


def _context(request: HttpRequest, room: Room, player: User | None) -> dict[str, Any]:
    taken = {seat.index: seat for seat in room.seats.select_related("user")}
    listing.add_ratings([(room.game, taken.values())])
    is_host, removed = bool(player and player.pk == room.host_id), list(room.removed.all())
    own = next((seat for seat in taken.values() if player and seat.user_id == player.pk), None)
    teams = teams_of(room, taken.values())
    return {
        "room": room,
        "places": list(_places(room, taken, teams)),
        "teams": teams,
        "may_pair": bool(teams and own and is_host and not room.eager),
        "own": own,
        "full": len(taken) == room.rules.seats,
        "absent": [seat for seat in taken.values() if seat.away or seat.elsewhere],
        "is_host": is_host,
        "may_start": bool(player and seating.may_start(room, player)),
        "may_watch": bool(room.match and access.may_watch(room.match, player)),
        "removed": player in removed,
        "kept_out": removed if is_host else [],
        "lost_seat": not own and _lost_seat(room, player),
        "is_over": bool(room.match or (room.closed_at and room.eager)),
        "needs_account": room.rated and (player is None or player.is_guest),
        "is_guest": player is None or player.is_guest,
        "name_field": SeatForm(initial={"name": player.name if player else ""})["name"],
        "offers_bots": seating.offers_bots(room),
        "still_playing": rematches.running_before(room),
        "queue": _queue(room) if own and room.is_queue else None,
        "levels": list(Level),
        "socket": PageSocket.url_for(room.group),
    }
