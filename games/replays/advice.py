"""A bot's advice as the player reads it."""

import hashlib

from django.utils.formats import localize
from django.utils.translation import gettext

from games.bots import bots_of
from games.bots.advice import Advice
from games.replays.boards import BOARDS, Tip, spoken
from games.rules.game import View
from games.rules.moves import cards_named


def seed_for(code: str, place: object) -> int:
    """Asking twice gives the same advice, and the seed owes nothing to the deal."""
    return int.from_bytes(hashlib.sha256(f"{code} {place}".encode()).digest()[:4])


def tip_of(advice: Advice, view: View) -> Tip:
    params = {key: localize(value) for key, value in spoken(advice.params).items()}
    reason = gettext(bots_of(view.game).REASONS[advice.reason]).format(**params)
    move, board = advice.move, BOARDS[view.game]
    return Tip(board.to_do(move), reason, cards_named(move), board.melds_in(move, view))
