import re

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import player_of
from games.matches import access, store
from games.matches.models import Match
from games.matches.settlement import attendance
from games.matches.table.words import compass
from games.replays.access import check_not_private, why_closed
from games.replays.boards import BOARDS
from games.replays.film import film_of
from games.replays.views import open_match, own_seat, story_of
from games.rules.seats import after


@never_cache
@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    match = open_match(request, code)
    story, seat = story_of(request, match), own_seat(request, match)
    moment = story.nearest(_number(request, "deal"), _number(request, "move"))
    film = film_of(match, moment.deal, lambda: story)
    html = {name: mark_safe(film["parts"][at]) for name, at in film["frames"][moment.frame].items()}
    count = match.rules.seats
    seats = (after(seat.index if seat else 0, steps, count) for steps in range(count))
    live = store.live_of(match)
    forfeited = match.status == match.Status.FINISHED and any(attendance.forfeits(live))
    context = {
        "match": match,
        "story": story,
        "moment": moment,
        "film": film,
        "stylesheet": BOARDS[match.game].stylesheet,
        "html": html,
        "sides": [
            {"side": side, "seat": at, "hand": html[f"seat-{at}"], "front": html[f"front-{at}"]}
            for side, at in zip(compass(count), seats, strict=True)
        ],
        "own_seat": seat,
        "ruled": live.ruled,
        "ruled_seats": match.seats.all() if live.ruled or forfeited else None,
    }
    embed = request.GET.get("embed") == "1"
    return render(request, "replays/embed.html" if embed else "replays/replay.html", context)


@never_cache
@require_safe
def film(request: HttpRequest, code: str) -> HttpResponse:
    match, deal = open_match(request, code), _number(request, "deal")
    if deal is None or deal >= store.live_of(match).deals:
        raise Http404
    frames = film_of(match, deal, lambda: story_of(request, match))
    return JsonResponse(frames, json_dumps_params={"ensure_ascii": False})


@never_cache
@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    match = open_match(request, code, with_secret=True)
    download = content_disposition_header(True, f"{match.game}-{match.code}.json") or ""
    return JsonResponse(story_of(request, match).record, headers={"Content-Disposition": download})


@never_cache
@require_safe
def verify(request: HttpRequest, code: str) -> HttpResponse:
    match, player = get_object_or_404(Match, code=code), player_of(request)
    check_not_private(match, player)
    context: dict[str, object] = {"match": match, "commitment": match.deal_set.commitment}
    if access.may_prove(match, player):
        story = story_of(request, match)
        context["chapters"], context["names"] = story.chapters, story.names
        context["pack"], context["board"] = dict.fromkeys(match.rules.pack), BOARDS[match.game]
    else:
        context["why_closed"] = why_closed(match)
    return render(request, "replays/verify.html", context)


def _number(request: HttpRequest, name: str) -> int | None:
    """None for anything but digits. Nine of them are already past the end of any match."""
    digits = re.fullmatch(r"\s*([0-9]+)\s*", request.GET.get(name, ""))
    return int(digits[1].lstrip("0")[:9] or 0) if digits else None
