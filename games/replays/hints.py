"""The strongest bot's move for the seat on turn."""

import logging
import secrets
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import bots_of
from games.bots.advice import Advice
from games.matches import store
from games.matches.live import AnyLive
from games.matches.models import Match
from games.replays.advice import seed_for, tip_of
from games.replays.boards import BOARDS, Tip
from kagitoyna.core.celery import send
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit

HINTS = Limit("hints", 30, 60)
HINT_TASK = "games.replays.tasks.hint"
PATIENCE_SECONDS = 8
NOT_READY, NO_ADVICE = "not ready", "no advice"

logger = logging.getLogger(__name__)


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
    # A table is closed to spectators when others play the same deals.
    if not (allowed_at(match.kind, match.rated) and match.watchable):
        raise Forbidden(_("There are no hints in tournaments or at tables with points."))
    if seat != live.turn:
        raise Refused(_("You can ask for a hint when it is your turn."))
    HINTS.spend(user.pk)
    view = live.rules.view(live.state, seat)
    if live.draft.groups and (tip := BOARDS[live.game].tip_for_draft(view, live.draft)):
        return Hint(live.version, tip)
    # An embedded site has the coach loaded; a production web process never loads it.
    advice = _think(live) if settings.EMBEDDED else _ask_a_worker(live)
    if advice == NOT_READY:
        raise Refused(_("The coach is still getting ready. Try again in a few seconds."))
    if not isinstance(advice, Advice):
        raise Refused(_("The coach has no advice for this move."))
    return Hint(live.version, tip_of(advice, view))


def answer(match_id: int, version: int, key: str) -> None:
    """A worker's part."""
    live = store.load(match_id)
    cache.set(key, _think(live) if live.version == version else NO_ADVICE, 2 * PATIENCE_SECONDS)


def _think(live: AnyLive) -> Advice | str:
    bots = bots_of(live.game)
    if not bots.is_warm():
        return NOT_READY
    try:
        return bots.advise(live.rules.view(live.state, live.turn), seed_for(live.code, live.moves))
    except Exception:
        logger.exception("The hint at %s failed", live.code)
        return NO_ADVICE


def _ask_a_worker(live: AnyLive) -> Advice | str:
    key, give_up = f"hint:{secrets.token_hex(8)}", time.monotonic() + PATIENCE_SECONDS
    send(HINT_TASK, [live.id, live.version, key], expires=PATIENCE_SECONDS)
    while (advice := cache.get(key)) is None and time.monotonic() < give_up:
        time.sleep(0.01)
    return advice or NOT_READY
