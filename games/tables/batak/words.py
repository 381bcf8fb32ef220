"""The sentences of İhaleli Batak: why a move is refused, and a move as done and as advised."""

from django.utils.translation import gettext_lazy as _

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
    Play: _("Play the %(card)s."),
}
