"""The strongest bot's move for the seat on turn."""

import logging
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from games.bots import bots_of
from games.matches import store
from games.matches.models import Match
from games.replays.advice import Tip, seed_for, tip_of
from games.replays.draft_advice import tip_for_draft
from kagitoyna import workers
from kagitoyna.errors import Forbidden, Refused
from kagitoyna.limits import Limit

HINTS = Limit("hints", 30, 60)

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
    bots, view = bots_of(match.game), live.rules.view(live.state, seat)
    if live.draft.groups:
        return Hint(live.version, tip_for_draft(view, live.draft))
    if not bots.is_warm():
        _start_compiling()
        raise Refused(_("The coach is still getting ready. Try again in a few seconds."))
    try:
        advice = bots.advise(view, seed_for(match.code, live.moves))
    except Exception:
        logger.exception("The hint at %s failed", match)
        raise Refused(_("The coach has no advice for this move.")) from None
    return Hint(live.version, tip_of(advice, view))


@cache
def _start_compiling() -> None:
    """`serve` does this as it starts; a production web process only once it is asked."""
    if not settings.EMBEDDED:
        workers.warm_bots()
