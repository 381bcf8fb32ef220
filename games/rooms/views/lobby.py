import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import player_of
from games.matches.models import Match
from games.rooms import crowd, listing, options, rematches, seating
from games.rooms.forms import RoomForm
from games.rooms.lobby_socket import LobbySocket
from games.rooms.views.visitors import (
    changing_tables,
    count_new_table,
    named_player,
    present_player,
)
from games.rules import GAMES
from kagitoyna.core.errors import Refused


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    game = request.GET.get("game", "")
    game = game if game in GAMES else ""
    context = {
        "game": game,
        "games": list(GAMES.values()),
        "listing": listing.current(game, request.LANGUAGE_CODE),
        "socket": LobbySocket.url_for(game),
        "crowd": crowd.current,
    }
    partial = "HX-Request" in request.headers
    return render(request, "rooms/_tables.html" if partial else "rooms/lobby.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    player, game = player_of(request), request.GET.get("game")
    initial = {"name": player.name if player else "", "private": "private" in request.GET}
    form = RoomForm(initial=initial, game=game)
    last = {name: options.remembered(request, name) for name in GAMES}
    form.initial.update(last[form.rules.name])
    if request.method == "POST":
        form = RoomForm(request.POST)
        try:
            if form.is_valid():
                terms = form.terms()
                host = named_player(request, form.cleaned_data["name"], rated=terms["rated"])
                count_new_table(request, host)
                with changing_tables(request, host):
                    room = seating.open_room(host, **terms)
                options.remember(request, room.game, room.house_rules, rated=room.rated)
                return redirect(room)
        except Refused as refusal:
            form.add_error(None, str(refusal))
    starting = {
        name: options.as_form_data(rules, rules.options_type(**last[name]))
        for name, rules in GAMES.items()
    }
    context = {"form": form, "starting": json.dumps(starting)}
    return render(request, "rooms/create.html", context, status=400 if form.errors else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    match, player = get_object_or_404(Match, code=code), present_player(request)
    if request.method == "POST":
        count_new_table(request, player)
        with changing_tables(request, player):
            return redirect(rematches.rematch(match, player))
    waiting = rematches.waiting_for(match, player)
    return render(request, "rooms/_rematch_offer.html", {"code": code, "waiting": waiting})
