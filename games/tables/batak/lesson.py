"""The guided first hand of İhaleli Batak: a long spade suit, and a bid that is made."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.bots.batak import orta
from games.bots.batak.counting import Count
from games.matches.table.presenter import Lesson, Step
from games.matches.table.words import card_name, suit_name
from games.rules.batak.view import BatakView
from games.rules.cards import Card, suit_of
from games.rules.moves import Bid, Play, Trump


class FirstHand(Lesson[BatakView]):
    secret = f"{4426:064x}"

    def steps(self, view: BatakView) -> Iterator[Step]:
        move = orta.choose(view)
        if view.phase == "auction" and not view.calls:
            yield Step(_("A trick is one card from each player. Every trick you take scores 1."))
            yield Step(_("First comes the auction: whoever promises the most tricks names trump."))
        match move:
            case Bid(tricks=tricks):
                words = _(
                    "You have high cards and a long suit. Promise %(bid)d tricks: tap %(bid)d."
                )
                yield Step(words % {"bid": tricks}, f"#bid_{tricks}")
            case Trump(suit=suit):
                words = _(
                    "You won the auction. Trump beats every other suit: tap %(suit)s, your best."
                )
                yield Step(words % {"suit": suit_name(suit)}, f"#trump_{suit}")
            case Play(card=card):
                tap = _("Tap the %(card)s.") % {"card": card_name(card)}
                yield Step(f"{_why(view, card)} {tap}", f'#hand [data-card="{card}"]')
            case _:
                yield Step(_("Promising more would be too risky. Tap Pass."), "#pass")


def _why(view: BatakView, card: Card) -> str:
    count = Count(view)
    if not count.trick.cards:
        return _why_lead(count, card)
    if suit_of(card) == suit_of(count.trick.cards[0]):
        if count.takes_lead(card):
            return _("You must follow suit, and go higher if you can.")
        return _("You must follow suit. You cannot win this trick, so give a low card.")
    if suit_of(card) == count.trump:
        return _("You have none of that suit, so you must play trump.")
    return _("You have neither that suit nor a trump, so any card will do.")


def _why_lead(count: Count, card: Card) -> str:
    if suit_of(card) == count.trump:
        return _("You lead. A trump makes the others give up theirs.")
    if count.above(card) == 0:
        return _("You lead. No card of this suit is higher, so take a trick with it.")
    return _("You lead. Whoever can beat this card must, and your other cards move up.")
