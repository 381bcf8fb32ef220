"""Why a move was refused, as a sentence for the player."""

from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.matches.table.presenter import PRESENTERS
from games.matches.table.words import card_name, suit_name
from games.rules.refusal import Refusal
from kagitoyna.core.errors import Refused

_SHARED = {
    "malformed": _("The message could not be read: %(cause)s"),
    "wrong_game": _("This game has no such move."),
    "not_your_turn": _("It is not your turn."),
    "hand_over": _("The hand is over. Wait for the next deal."),
    "match_over": _("The match is over."),
    "card_not_held": _("That card is not in your hand."),
    "stale": _("The table has changed since you looked. Try again."),
    "not_seated": _("You are watching this table, not playing at it."),
    "not_your_seat": _("That is someone else's seat."),
    "time_is_up": _("Your time is up. A bot is finishing this turn."),
    "held": _("The host has paused the table."),
    "claimed": _("The rest of the tricks are claimed, and are being played out."),
    "not_proved": _("Your cards do not prove that every remaining trick is yours."),
    "not_forced": _("That is not the only move allowed."),
    "not_alone": _("The speed can be set only when you play the computer."),
    "not_host": _("Only the host of a private table without points can do that."),
    "nobody_absent": _("Everybody is at the table."),
    "unseated": _("A bot plays your seat to the end of this match."),
}
_SPOKEN = {"card": card_name, "suit": suit_name}


@cache
def sentences() -> dict[str, Any]:
    """By code. Games that share a code mean the same by it."""
    own = {code: words for each in PRESENTERS.values() for code, words in each.refusals.items()}
    return own | _SHARED


def explain(refusal: Refusal) -> str:
    """In the active language."""
    if isinstance(refusal, Refused):
        return str(refusal)
    params = {name: _SPOKEN.get(name, str)(str(value)) for name, value in refusal.params.items()}
    return str(sentences()[refusal.code]) % params
