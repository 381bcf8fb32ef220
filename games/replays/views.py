from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.players import player_of
from games.matches.models import Match
from games.matches.records import record_of
from games.replays.opening import check_may_replay


@require_safe
def record(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match, code=code)
    check_may_replay(match, player_of(request))
    return JsonResponse(record_of(match))
