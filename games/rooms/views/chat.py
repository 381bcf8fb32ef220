from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import User
from games.matches.models import Match
from games.rooms import chat
from games.rooms.views.visitors import present_player

# Muting lasts for one table; blocking, which is kept on the account, lasts.
MUTED_KEY = "muted"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lines(request: HttpRequest, code: str) -> HttpResponse:
    match, player = _table_and_player(request, code)
    if request.method == "POST":
        chat.say(match, player, request.POST.get("text", ""), request.POST.get("phrase", ""))
    return _log(request, match, player)


@require_POST
def mute(request: HttpRequest, code: str, seat: int) -> HttpResponse:
    match, player = _table_and_player(request, code)
    muted = _muted_seats(request, code)
    muted = muted - {seat} if request.POST.get("hear") else muted | {seat}
    request.session[MUTED_KEY] = {code: sorted(muted & set(range(match.rules.seats)))}
    return _log(request, match, player)


def _table_and_player(request: HttpRequest, code: str) -> tuple[Match, User]:
    match = get_object_or_404(Match.objects.defer("live"), code=code)
    player = present_player(request)
    chat.own_seat(match, player)
    return match, player


def _muted_seats(request: HttpRequest, code: str) -> set[int]:
    return set(request.session.get(MUTED_KEY, {}).get(code, []))


def _log(request: HttpRequest, match: Match, player: User) -> HttpResponse:
    return render(request, "rooms/_chat_lines.html", log_context(request, match, player))


def log_context(request: HttpRequest, match: Match, player: User) -> dict[str, Any]:
    others = [seat for seat in chat.seats_for(match, player) if seat.user_id != player.pk]
    blocked = {seat.user_id for seat in others if seat.blocked}
    muted = _muted_seats(request, match.code)
    unheard = blocked | {seat.user_id for seat in others if seat.user_id and seat.index in muted}
    return {
        "code": match.code,
        "others": others,
        "blocked": blocked,
        "muted": muted,
        "lines": chat.lines_for(match, unheard),
        "reader": player.pk,
    }
