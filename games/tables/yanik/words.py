"""The sentences of Yanık: why a move is refused, and a move as done and as advised."""

from django.utils.translation import gettext_lazy as _

from games.matches.table.presenter import Term
from games.rules.moves import Collect, Discard, Draw, LayMeld, Layoff, Open, Swap, Take

REFUSALS = {
    "must_draw": _("First draw a card, or take the discard."),
    "already_drawn": _("You have already drawn in this turn."),
    "first_turn_no_draw": _("You start with an extra card, so you play without drawing."),
    "already_opened": _("You have already opened in this hand."),
    "not_opened": _("You must open first."),
    "bad_run": _("A run is three or more cards of one suit in a row; the ace is high."),
    "bad_set": _("A set is three or four cards of one rank, all of different suits."),
    "bad_pair": _("A pair is two cards of the same rank and suit."),
    "mixed_opening": _("You cannot open with both melds and pairs."),
    "too_few_series": _("You need at least 2 melds to open."),
    "too_few_pairs": _("You need at least 4 pairs to open."),
    "over_limit": _("You would keep %(kept)s, and the limit allows %(allowed)s."),
    "discard_over_limit": _(
        "That discard leaves you %(kept)s, and the limit allows %(allowed)s. Discard a higher card."
    ),
    "keep_one_card": _("You must keep one card to discard."),
    "no_pair_opener": _("You can lay a pair only after someone has opened with pairs."),
    "pairs_lay_no_series": _("You opened with pairs, so you cannot lay a new meld."),
    "no_such_meld": _("There is no such meld on the table."),
    "no_layoff_on_pair": _("Nothing can be laid off on a pair."),
    "joker_needs_end": _("Choose the end of the run for the joker."),
    "does_not_fit": _("The %(card)s does not fit there."),
    "takes_no_joker": _("No joker there stands for the %(card)s."),
    "nothing_placed": _("First place cards in an opening area."),
    "nothing_to_undo": _("Only the last card placed can be taken back."),
    "draft_pending": _("Open with the cards that you placed, or collect them."),
    "joker_by_hand": _(
        "A meld with a joker is not opened automatically. Put it in the meld area yourself."
    ),
    "no_series_on_rack": _("Put each meld side by side on your rack, with a gap between melds."),
    "no_pairs_on_rack": _("Put your pairs side by side on your rack."),
    # Warnings, which the page puts as questions
    "warn_discard": _("This card can be laid off. Discarding it is a foul of 10."),
    "warn_joker": _("Discarding a joker is a foul of 10."),
    "warn_collect": _("Collecting your cards is a foul of 10."),
    "warn_opening": _("These cards do not open your hand. Trying is a foul of 10."),
    "warn_dead_end": _(
        "No opening can be made from the cards in the area. If you go on, you will have to collect"
        " them: a foul of 10."
    ),
    "warn_left_behind": _("Some cards in the area cannot be laid. They will go back to your hand."),
}
DONE = {
    Draw: _("%(name)s drew the %(card)s from the stock."),
    Take: _("%(name)s took the discard, the %(card)s."),
    Open: _("%(name)s opened."),
    Collect: _("%(name)s gave up an opening."),
    LayMeld: _("%(name)s laid a new meld."),
    Layoff: _("%(name)s laid off the %(card)s."),
    Swap: _("%(name)s gave the %(card)s for a joker."),
    Discard: _("%(name)s discarded the %(card)s."),
}
TO_DO = {
    Draw: _("Draw from the stock."),
    Take: _("Take the discard."),
    Open: _("Open."),
    Collect: _("Give up the opening."),
    LayMeld: _("Lay a new meld."),
    Layoff: _("Lay off %(the_card)s."),
    Swap: _("Give %(the_card)s for a joker."),
    Discard: _("Discard %(the_card)s."),
}
MISSED = {
    Draw: _("You should have drawn from the stock."),
    Take: _("You should have taken the discard."),
    Open: _("You should have opened."),
    LayMeld: _("You should have laid a new meld."),
    Layoff: _("You should have laid off %(the_card)s."),
    Swap: _("You should have given %(the_card)s for a joker."),
    Discard: _("You should have discarded %(the_card)s."),
}
GLOSSARY = (
    Term(
        _("Meld"),
        _("meld"),
        _(
            "Three or more cards of one suit in a row, such as 5, 6 and 7 of hearts; or three or "
            "four of one rank in different suits."
        ),
    ),
    Term(
        _("Pair"),
        _("pair"),
        _(
            "Two cards that are exactly alike. Four pairs also open a hand, but then your penalty"
            " is doubled."
        ),
    ),
    Term(
        _("Opening"),
        _("open"),
        _(
            "Laying your first cards on the table: two melds, or four pairs. Until then you "
            "cannot lay off."
        ),
    ),
    Term(
        _("What you keep"),
        _("you keep|your cards count"),
        _(
            "The value of the cards left in your hand, which is your penalty when the hand ends. "
            "A court card or an ace is 10, and a joker 20."
        ),
    ),
    Term(
        _("Limit"),
        _("limit"),
        _("100 less your penalties so far. You may open only if what you keep is within it."),
    ),
    Term(
        _("Laying off"),
        _("lay off|laid off"),
        _(
            "Adding a card to a meld on the table, once you have opened. Such a card has a + on "
            "your rack, and discarding it is a foul."
        ),
    ),
    Term(
        _("Burning"),
        _("burn"),
        _(
            "Going over 100 in penalties. You go on from the highest total that did not burn, and"
            " at a table for points you lose one."
        ),
    ),
    Term(
        _("Pot"),
        _("pot"),
        _(
            "The points lost by burning, at a table for points. The first two share it at the end"
            " of the match."
        ),
    ),
)
