"""Putting a question to the coach from a page. A production web process never loads the bots."""

import logging
import secrets
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from games.bots import bots_of
from kagitoyna.core.celery import send
from kagitoyna.core.errors import Refused

PATIENCE_SECONDS = 8
NOT_READY, NO_ADVICE = "not ready", "no advice"

logger = logging.getLogger(__name__)


def ask(here: Callable[[], Any], task: str, *args: object) -> Any:
    """`task` gets `args` and a key, and has to `reply` with what `here` would give."""
    answer = here() if settings.EMBEDDED else _ask_a_worker(task, args)
    if answer == NOT_READY:
        raise Refused(_("The coach is still getting ready. Try again in a few seconds."))
    if answer == NO_ADVICE:
        raise Refused(_("The coach has no advice for this move."))
    return answer


def reply(key: str, answer: object) -> None:
    cache.set(key, answer, 2 * PATIENCE_SECONDS)


def think(game: str, thought: Callable[[], object]) -> object:
    if not bots_of(game).is_warm():
        return NOT_READY
    try:
        return thought()
    except Exception:
        logger.exception("The coach failed at %s", game)
        return NO_ADVICE


def _ask_a_worker(task: str, args: tuple[object, ...]) -> object:
    key, give_up = f"hint:{secrets.token_hex(8)}", time.monotonic() + PATIENCE_SECONDS
    send(task, [*args, key], expires=PATIENCE_SECONDS)
    while (answer := cache.get(key)) is None and time.monotonic() < give_up:
        time.sleep(0.01)
    return answer or NOT_READY
