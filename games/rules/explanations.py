"""Refusals in English, for the commands. The site words them in its players' languages."""

from games.rules.record import RecordError
from games.rules.refusal import Refusal

SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

EXPLANATIONS = {
    "malformed": "malformed move: {cause}",
    "wrong_game": "this type of move belongs to the other game",
    "not_your_turn": "it is not this seat's turn",
    "hand_over": "the hand is over, so the move must be in the next deal",
    "match_over": "the match is over",
    "card_not_held": "the seat does not hold {card}",
    # Batak
    "must_bid": "the auction is not over: the seat must bid or pass",
    "bid_out_of_range": "a bid must now be from {lowest} to {highest}",
    "must_name_trump": "the declarer must name trump first",
    "must_play": "the auction is over and trump is named: the seat must play a card",
    "trump_not_broken": "trump cannot be led until a trump has been played",
    "must_follow": "the seat holds {suit}, the suit led, and must follow",
    "must_go_higher": "the seat can beat {card} and must do so",
    "must_trump": "the seat lacks the suit led and must play a trump, {suit}",
    # Yanık
    "must_draw": "the seat must first draw, or take the discard",
    "already_drawn": "the seat has already drawn in this turn",
    "first_turn_no_draw": "the hand's first turn is played without drawing",
    "already_opened": "the seat has already opened in this hand",
    "not_opened": "the seat must open first",
    "bad_run": "a run is 3 or more cards of one suit in sequence, low to high, with the ace high",
    "bad_set": "a set is 3 or 4 cards of one rank, all of different suits",
    "bad_pair": "a pair is two cards of the same rank and suit",
    "mixed_opening": "an opening cannot mix pairs with runs or sets",
    "too_few_series": "an opening needs at least 2 runs or sets",
    "too_few_pairs": "an opening of pairs needs at least 4",
    "over_limit": "the opening keeps cards that count {kept}, and the limit allows {allowed}",
    "discard_over_limit": "the discard keeps cards that count {kept}; the limit allows {allowed}",
    "keep_one_card": "one card must stay in hand for the discard",
    "no_pair_opener": "a pair can be laid only after some seat has opened pairs",
    "pairs_lay_no_series": "a seat that opened pairs cannot lay a new run or set",
    "no_such_meld": "no meld on the table has this number",
    "no_layoff_on_pair": "nothing can be laid off on a pair",
    "joker_needs_end": "a joker laid off on a run needs `end`: low or high",
    "does_not_fit": "{card} does not fit on this meld",
    "takes_no_joker": "no joker in this meld stands for {card}",
    # Yanık's opening areas, which only a live table has
    "draft_pending": "the placed cards must first be laid or collected",
    "nothing_placed": "no card has been placed",
    "nothing_to_undo": "there is no last placed card to take back",
    "joker_by_hand": "a meld with a joker must be placed by hand",
    "no_series_on_rack": "no group on the rack is a run or a set",
    "no_pairs_on_rack": "no group on the rack holds a pair",
    # Warnings, for a message that asks for them
    "warn_discard": "this card can be laid off, so discarding it is a foul",
    "warn_joker": "discarding a joker is a foul",
    "warn_collect": "collecting the placed cards is a foul",
    "warn_opening": "this opening fails, which is a foul",
    "warn_dead_end": "no opening can follow from the placed cards, and collecting them is a foul",
    "warn_left_behind": "placed cards that cannot be laid would go back to the hand",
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
