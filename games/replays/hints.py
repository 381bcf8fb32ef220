"""The strongest bot's move for the seat on turn."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import User
from games import bots
from games.matches import store
from games.matches.live import AnyLive
from games.matches.models import Level, Match
from games.replays import asking
from games.replays.advice import seed_for, tip_of
from games.replays.boards import BOARDS, Tip
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit

HINTS = Limit("hints", 30, 60)
HINT_TASK = "games.replays.tasks.hint"


class Hint(NamedTuple):
    version: int  # of the table that it is for
    tip: Tip


def allowed_at(kind: str, rated: bool) -> bool:
    return not rated and kind != Match.Kind.TOURNAMENT


def hint_for(match: Match, user: User | None) -> Hint:
    live = store.live_of(match)
    seat = live.seat_of(user.pk if user else None)
    if user is None or seat is None:
        raise Forbidden(_("Hints are for this table's players."))
    if match.kind == Match.Kind.DAILY and not match.watchable:
        raise Forbidden(_("There are no hints in the daily deals."))
    # A table is closed to spectators when others play the same deals.
    if not (allowed_at(match.kind, match.rated) and match.watchable):
        raise Forbidden(_("There are no hints in tournaments or at tables with points."))
    if seat != live.turn:
        raise Refused(_("You can ask for a hint when it is your turn."))
    HINTS.spend(user.pk)
    view = live.rules.view(live.state, seat)
    if live.draft.groups and (tip := BOARDS[live.game].tip_for_draft(view, live.draft)):
        return Hint(live.version, tip)
    advice = asking.ask(lambda: _think(live), HINT_TASK, live.id, live.version)
    if not any(sitter.level == Level.USTA for sitter in live.sitters):
        advice = BOARDS[live.game].plainer(advice, view)
    return Hint(live.version, tip_of(advice, view))


def answer(match_id: int, version: int, key: str) -> None:
    """A worker's part."""
    live = store.load(match_id)
    asking.reply(key, _think(live) if live.version == version else asking.NO_ADVICE)


def _think(live: AnyLive) -> object:
    view, seed = live.rules.view(live.state, live.turn), seed_for(live.code, live.moves)
    return asking.think(live.game, lambda: bots.advise(view, seed))
