"""The coach's reasons in English. Suits and cards are in the record's notation."""

REASONS = {
    # The auction. `tricks` is an expected number, to one decimal; `chance` is a percentage.
    "bid": "With {suit} as trump this hand takes about {tricks} tricks: {chance}% to make {bid}.",
    "bid_to_shut_out": "A jump to {bid} shuts the others out; with {suit} it is {chance}% to make.",
    "pass_too_weak": "This hand would make {bid} only {chance}% of the time.",
    "pass_to_defend": "Your tricks score as a defender too, and going down would cost {bid}.",
    "best_trump": "With {suit} as trump this hand takes the most, about {tricks} tricks.",
    # Play, by what the card achieves.
    "only_card": "No other card is allowed.",
    "equal_cards": "All the cards allowed do the same work.",
    "make_contract": "This is the best chance to make the bid: {chance}%.",
    "get_a_trick": "This is the best chance not to end without a trick: {chance}%.",
    "set_declarer": "This is the best chance to set the declarer: {chance}%.",
    "leave_trickless": "This is the best chance to leave someone without a trick: {chance}%.",
    "match_standing": (
        "It may score less in this hand, but does more against your rivals in the match."
    ),
    # Play, by what the card is.
    "draw_trumps": "Lead trump to draw the others' trumps.",
    "cash_master": "No higher card of this suit is out: take the trick while you can.",
    "force_out_master": "Whoever holds the higher card must play it, and yours move up.",
    "shorten_suit": "Run out of this suit, so that you can trump it later.",
    "force_trump": "Someone is likely out of this suit and must spend a trump on it.",
    "safe_lead": "Whoever can go higher must. That draws a high card out, and costs you no winner.",
    "win_cheaply": "This is the cheapest card that takes the trick.",
    "play_high": "Play high: the others must beat it or leave you the trick.",
    "keep_high_cards": "Play low and keep the higher cards for later tricks.",
    "give_up_high_card": (
        "This trick is lost anyway. Keep the low card, to hand over the lead later."
    ),
    "spare_card": (
        "You cannot follow or trump, so the trick is lost. "
        "This card is the least help in winning a later one."
    ),
}
