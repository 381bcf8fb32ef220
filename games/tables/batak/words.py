"""The sentences of İhaleli Batak: why a move is refused, and a move as done and as advised."""

from django.utils.translation import gettext_lazy as _

from games.matches.table.presenter import Term
from games.rules.moves import Bid, Pass, Play, Trump

REFUSALS = {
    "must_bid": _("The auction is still on: bid or pass."),
    "bid_out_of_range": _("Your bid must be from %(lowest)s to %(highest)s."),
    "must_name_trump": _("Name trump first."),
    "must_play": _("The auction is over: play a card."),
    "trump_not_broken": _("You cannot lead trump until a trump has been played."),
    "must_follow": _("You must play %(suit)s."),
    "must_go_higher": _("You must go higher: you can beat the %(card)s."),
    "must_trump": _("You must play a trump (%(suit)s)."),
}
DONE = {
    Bid: _("%(name)s bid %(tricks)s."),
    Pass: _("%(name)s passed."),
    Trump: _("%(name)s named %(suit)s as trump."),
    Play: _("%(name)s played the %(card)s."),
}
TO_DO = {
    Bid: _("Bid %(tricks)s."),
    Pass: _("Pass."),
    Trump: _("Name %(suit)s as trump."),
    Play: _("Play %(the_card)s."),
}
MISSED = {
    Bid: _("You should have bid %(tricks)s."),
    Pass: _("You should have passed."),
    Trump: _("You should have named %(suit)s as trump."),
    Play: _("You should have played %(the_card)s."),
}
GLOSSARY = (
    Term(
        _("Trump"),
        _("trump"),
        _("The suit that beats all others. You play it when you have none of the suit led."),
    ),
    Term(
        _("Auction"),
        _("auction|declarer"),
        _("Each says how many tricks they will take, or passes. The highest bidder names trump."),
    ),
    Term(
        _("Trick"),
        _("trick"),
        _("One card from each player. The highest trump takes it, or else the highest card led."),
    ),
    Term(
        _("Going higher"),
        _("go higher"),
        _("If you can beat the best card on the table with one of the suit led, you must."),
    ),
    Term(
        _("Going down"),
        _("go down|went down"),
        _("Taking fewer tricks than you need. You lose the bid, instead of scoring your tricks."),
    ),
)
