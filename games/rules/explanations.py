"""Refusals in English, for the commands. The site words them in its players' languages."""

from games.rules import GAMES
from games.rules.record import RecordError
from games.rules.refusal import Refusal

SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

EXPLANATIONS = {
    "malformed": "malformed move: {cause}",
    "wrong_game": "this type of move belongs to another game",
    "not_your_turn": "it is not this seat's turn",
    "hand_over": "the hand is over, so the move must be in the next deal",
    "match_over": "the match is over",
    "card_not_held": "the seat does not hold {card}",
    **{code: text for rules in GAMES.values() for code, text in rules.explanations.items()},
}


def explain(refusal: Refusal) -> str:
    params = dict(refusal.params)
    if "suit" in params:
        params["suit"] = SUIT_NAMES[str(params["suit"])]
    return EXPLANATIONS[refusal.code].format(**params)


def explain_record_error(error: RecordError) -> str:
    """The cause, with its place in the record."""
    if isinstance(error.cause, Refusal):
        return f"deals[{error.deal}].moves[{error.move}]: {explain(error.cause)}"
    return error.cause
