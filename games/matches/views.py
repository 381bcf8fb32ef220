import time
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import player_of
from accounts.sanctions import check_may_play
from accounts.sockets import parse_message
from games.matches import access, actions, presence, store, table
from games.matches.live import AnyLive
from games.matches.models import Match
from games.matches.scene import scene_for
from games.matches.table.refusals import explain
from games.rules.refusal import Refusal
from kagitoyna.core.errors import Forbidden


def watched_match(request: HttpRequest, code: str) -> Match:
    match, player = store.match_at(code), player_of(request)
    if match is None:
        raise Http404
    if player:
        check_may_play(player)
    # The first answer needs no query.
    if store.live_of(match).seat_of(_user_id(request)) is not None or access.may_watch(
        match, player
    ):
        return match
    if match.private:
        raise Forbidden(_("This table is private: only its players can see it."))
    raise Forbidden(_("Other tables are playing the same deals, so this one has no spectators."))


@never_cache
@require_safe
def table_page(request: HttpRequest, code: str) -> HttpResponse:
    match = watched_match(request, code)
    live = store.live_of(match)
    scene = scene_for(live, live.seat_of(_user_id(request)))
    context = {
        "match": match,
        "scene": scene,
        "title": table.PRESENTERS[scene.game].title,
        "regions": table.regions(scene),
        "now": time.time(),
        "pace": settings.PACE,
    }
    return render(request, f"matches/{scene.game}/table.html", context)


@never_cache
@require_safe
def arrange(request: HttpRequest, code: str) -> HttpResponse:
    """Seri Diz and Çift Diz: the viewer's own cards in their best groups."""
    live = store.live_of(watched_match(request, code))
    scene = scene_for(live, live.seat_of(_user_id(request)))
    arrangement = table.PRESENTERS[scene.game].arrange(scene, request.GET.get("by", ""))
    return JsonResponse(arrangement._asdict())


@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    """The socket's messages and answers, for when there is no socket."""
    match, user_id = watched_match(request, code), _user_id(request)
    message = parse_message(request.body)
    if message.get("type") == "sync":
        return _answer(presence.look_in(store.live_of(match), user_id), user_id, {})
    try:
        live, fault = actions.act(match.pk, user_id, message)
    except Refusal as refusal:
        refused = {"refused": explain(refusal), "code": refusal.code}
        return _answer(store.load(match.pk), user_id, refused, status=409)
    return _answer(
        live, user_id, {"done": live.version} | ({"foul": explain(fault)} if fault else {})
    )


def _answer(
    live: AnyLive, user_id: int | None, answer: dict[str, Any], status: int = 200
) -> JsonResponse:
    regions = table.regions(scene_for(live, live.seat_of(user_id)))
    return JsonResponse({**answer, "html": "".join(regions.values())}, status=status)


def _user_id(request: HttpRequest) -> int | None:
    player = player_of(request)
    return player.pk if player else None
