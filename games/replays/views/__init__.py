"""What the pages of a match have in common."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from accounts.players import player_of
from games.matches.models import Match, Seat
from games.replays.access import check_may_replay
from games.replays.story import Story
from kagitoyna.core.limits import Limit, address_of

# Each of these plays a whole match through the rules.
REBUILDS = Limit("replays", 240, 60)


def open_match(request: HttpRequest, code: str, *, with_secret: bool = False) -> Match:
    match = get_object_or_404(Match, code=code)
    check_may_replay(match, player_of(request), with_secret=with_secret)
    return match


def story_of(request: HttpRequest, match: Match) -> Story:
    REBUILDS.spend(address_of(request))
    return Story(match)


def own_seat(request: HttpRequest, match: Match) -> Seat | None:
    player = player_of(request)
    return match.seats.filter(user=player).first() if player else None
