"""A bot's advice as the player reads it."""

import hashlib

from django.utils.formats import localize
from django.utils.translation import gettext

from games.bots import bots_of
from games.bots.advice import Advice
from games.replays.boards import BOARDS, Tip, spoken
from games.rules.game import View


def seed_for(code: str, place: object) -> int:
    """Asking twice gives the same advice, and the seed owes nothing to the deal."""
    return int.from_bytes(hashlib.sha256(f"{code} {place}".encode()).digest()[:4])


def tip_of(advice: Advice, view: View) -> Tip:
    params = {key: localize(value) for key, value in spoken(advice.params).items()}
    reason = gettext(bots_of(view.game).REASONS[advice.reason]).format(**params)
    return BOARDS[view.game].named(advice.move, view)._replace(reason=reason)
