import time

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.players import player_of
from accounts.sanctions import check_may_play
from accounts.sockets import MESSAGE_BURST, MESSAGES_A_SECOND, parse_message
from games.matches import access, actions, store, table
from games.matches.models import Match
from games.matches.scene import scene_for
from kagitoyna.core.errors import Forbidden
from kagitoyna.core.failures import speaks_json
from kagitoyna.core.limits import Limit, address_of

MESSAGES = Limit("posted-messages", MESSAGE_BURST, MESSAGE_BURST // MESSAGES_A_SECOND)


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
    if match.kind == Match.Kind.DAILY:
        raise Forbidden(_("Everybody plays these deals today. This table opens when the day ends."))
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
        "title": live.rules.title,
        "regions": table.regions(scene),
        "now": time.time(),
        "pace": settings.PACE,
        "speed": live.speed,
    }
    return render(request, f"{scene.game}/table.html", context)


@never_cache
@require_safe
def arrange(request: HttpRequest, code: str) -> HttpResponse:
    """Seri Diz and Çift Diz: the viewer's own cards in their best groups."""
    live = store.live_of(watched_match(request, code))
    scene = scene_for(live, live.seat_of(_user_id(request)))
    arrangement = table.PRESENTERS[scene.game].arrange(scene, request.GET.get("by", ""))
    return JsonResponse(arrangement._asdict())


@speaks_json
@require_POST
def act(request: HttpRequest, code: str) -> HttpResponse:
    """The socket's messages and answers, for when there is no socket."""
    user_id = _user_id(request)
    MESSAGES.spend(user_id or address_of(request))
    seen = store.live_of(watched_match(request, code))
    frame, live, refusal = actions.dispatch(seen.id, user_id, parse_message(request.body), seen)
    regions = table.regions(scene_for(live or seen, seen.seat_of(user_id)))
    status = getattr(refusal, "status", 409) if refusal else 200
    return JsonResponse(frame | {"html": "".join(regions.values())}, status=status)


def _user_id(request: HttpRequest) -> int | None:
    player = player_of(request)
    return player.pk if player else None
