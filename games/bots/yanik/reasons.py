"""The coach's reasons in English. Cards are in the record's notation."""

REASONS = {
    # Drawing.
    "draw_no_use": "{card} does nothing for your hand; draw from the stock.",
    "draw_for_better": (
        "{card} brings no meld much nearer, and a card from the stock may complete one."
    ),
    "take_to_finish": "Take {card}: with it you finish in this turn.",
    "take_to_lay": "Take {card}: with it you can lay cards in this turn.",
    "take_for_meld": "Take {card}: it goes into a meld in your hand.",
    "take_to_improve": (
        "Take {card}: it lets you throw a card that fits your hand less, or costs more."
    ),
    # Laying.
    "finish": "You can finish in this turn; start with this.",
    "finish_with_joker": "You can finish on the joker, which doubles the others' penalties.",
    "open_series": "Open now: it takes {points} points out of your hand.",
    "open_pairs": "Open with pairs: it takes {points} points out of your hand.",
    "lay_meld": "Lay this meld: it takes {points} points out of your hand.",
    "lay_to_be_safe": "That is {points} less to pay if somebody else goes out first.",
    "lay_off": "Lay off {card}: fewer cards to finish, and fewer points in hand.",
    "swap_joker": "Give {card} for the joker, which fits almost anywhere.",
    # Discarding.
    "last_card": "Throw your last card and finish the hand.",
    "only_discard": "{card} is the only card that you can throw without a foul.",
    "wait_to_open": "Opening is sound too, but the others could lay off on it. A master waits.",
    "wait_to_finish": "You could finish, but as the totals stand it pays to wait.",
    "over_limit": "An opening would keep more than your limit of {room}, so wait.",
    "hold_back": "Lay no more for now: those cards give you more ways to finish.",
    "keep_pairs": "You hold {pairs} pairs, and four open: keep them together.",
    "guard_next": "The next player took {taken}, so keep the cards near it.",
    "keep_outs": "Throw {card}: {outs} unseen cards then give you a new meld.",
    "spare_card": "Without {card} you lose the least: its penalty outweighs its chance of a meld.",
    # Mistakes.
    "foul_discard": "Throwing {card} is a foul, and costs 10 points.",
    "failed_opening": "An opening that fails or is taken back is a foul, and costs 10 points.",
}
