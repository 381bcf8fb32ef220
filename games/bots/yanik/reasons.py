"""The coach's reasons in English. Cards are in the record's notation."""

REASONS = {
    # Drawing.
    "draw_no_use": "{card} does nothing for your hand; draw from the stock.",
    "draw_for_better": "{card} helps a little, but the stock promises more.",
    "take_to_finish": "Take {card}: with it you finish in this turn.",
    "take_to_lay": "Take {card}: with it you can lay cards in this turn.",
    "take_for_meld": "Take {card}: it goes into a meld in your hand.",
    "take_to_improve": "Take {card}: it is more use to you than an unknown card is likely to be.",
    # Laying.
    "finish": "You can finish in this turn; start with this.",
    "finish_with_joker": "You can finish on the joker, which doubles the others' penalties.",
    "open_series": "Open now: it takes {points} points out of your hand.",
    "open_pairs": "Open with pairs: it takes {points} points out of your hand.",
    "lay_meld": "Lay this meld: it takes {points} points out of your hand.",
    "lay_off": "Lay off {card}: fewer cards to finish, and fewer points in hand.",
    "swap_joker": "Give {card} for the joker, which fits almost anywhere.",
    # Discarding.
    "last_card": "Throw your last card and finish the hand.",
    "only_discard": "{card} is the only card that you can throw without a foul.",
    "wait_to_open": "You could open, but your melds would help the others finish. Throw {card}.",
    "wait_to_finish": "You could finish, but as the totals stand it pays to wait. Throw {card}.",
    "over_limit": "An opening would keep more than your limit of {room}. Throw {card} and wait.",
    "hold_back": "Lay no more for now: those cards give you more ways to finish. Throw {card}.",
    "keep_pairs": "You hold {pairs} pairs, and four open. Throw {card}.",
    "guard_next": "The next player took {taken}, so keep the cards near it. Throw {card}.",
    "keep_outs": "Throw {card}: {outs} unseen cards then give you a new meld.",
    "spare_card": "{card} is the card that you will miss least.",
    # Mistakes.
    "foul_discard": "Throwing {card} is a foul, and costs 10 points.",
    "failed_opening": "An opening that fails or is taken back is a foul, and costs 10 points.",
}
