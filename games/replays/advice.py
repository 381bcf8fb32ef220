"""A bot's advice as the player reads it."""

import hashlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.formats import localize
from django.utils.translation import gettext

from games.bots import bots_of
from games.bots.advice import Advice
from games.replays import move_words
from games.rules.cards import Cards
from games.rules.moves import cards_named


class Tip(NamedTuple):
    move: str
    reason: str
    cards: Cards
    melds: Iterable[Cards]


def seed_for(code: str, place: object) -> int:
    """Asking twice gives the same advice, and the seed owes nothing to the deal."""
    return int.from_bytes(hashlib.sha256(f"{code} {place}".encode()).digest()[:4])


def tip_of(advice: Advice, view: Any) -> Tip:
    params = {key: localize(value) for key, value in move_words.spoken(advice.params).items()}
    reason = gettext(bots_of(view.game).REASONS[advice.reason]).format(**params)
    move = advice.move
    return Tip(move_words.to_do(move), reason, cards_named(move), move_words.melds_in(move, view))
