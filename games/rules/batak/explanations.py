"""This game's refusals in English, for the commands."""

EXPLANATIONS = {
    "must_bid": "the auction is not over: the seat must bid or pass",
    "bid_out_of_range": "a bid must now be from {lowest} to {highest}",
    "must_name_trump": "the declarer must name trump first",
    "must_play": "the auction is over and trump is named: the seat must play a card",
    "trump_not_broken": "trump cannot be led until a trump has been played",
    "must_follow": "the seat holds {suit}, the suit led, and must follow",
    "must_go_higher": "the seat can beat {card} and must do so",
    "must_trump": "the seat lacks the suit led and must play a trump, {suit}",
}
