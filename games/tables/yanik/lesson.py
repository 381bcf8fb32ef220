"""The guided first hand of Yanık: a draw, a take, an opening, lay-offs and a finish."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.bots.yanik import orta
from games.matches.table.presenter import Lesson, Step
from games.matches.table.words import card_name
from games.rules.cards import JOKER, Card
from games.rules.moves import Discard, Draw, LayMeld, Layoff, Open, Swap, Take, cards_named
from games.rules.yanik.view import YanikView


class FirstHand(Lesson[YanikView]):
    secret = f"{15580:064x}"
    terms = {"fouls": False}

    def steps(self, view: YanikView) -> Iterator[Step]:
        move = orta.choose(view)
        is_first = not any(thrown.seat == view.seat for thrown in view.discards)
        match move:
            case Draw() if is_first:
                yield Step(_("The aim is to get rid of your cards. Those you keep are penalties."))
                yield Step(_("Cards go down in melds, such as 3, 4 and 5 of spades, or three 9s."))
                yield Step(_("Each turn begins with taking a card. Tap the stock."), "#draw")
            case Draw():
                yield Step(_("The discard is of no use to you. Tap the stock."), "#draw")
            case Take():
                words = _("You may take the last discard instead. The %(card)s suits you: tap it.")
                yield Step(words % {"card": card_name(view.discards[-1].card)}, "#take")
            case Open() | LayMeld():
                yield from _laying(move)
            case Layoff(card=card, meld=meld) | Swap(card=card, meld=meld):
                yield _pick(card, _("Now that you have opened, you can lay off on any meld."))
                yield Step(_("Tap the meld that it goes on."), f"#meld_{meld}")
            case Discard(card=card):
                yield _pick(card, _why_discard(view, is_first))
                yield Step(_("Now tap your discard pile, marked Discard."), "#discard")


def _laying(move: Open | LayMeld) -> Iterator[Step]:
    kind = move.melds[0].kind if isinstance(move, Open) else move.kind
    if kind == "pair":
        yield Step(_("You can lay pairs. First tap Sort pairs."), "#sort_pairs")
        yield Step(_("Now lay them: tap Auto pairs."), "#auto_pairs")
        return
    has = _("You have two melds, so you can open.") if isinstance(move, Open) else _("A new meld!")
    yield Step(f"{has} {_('Tap Sort melds to see.')}", "#sort_series")
    if JOKER in cards_named(move):
        yield Step(
            _("A meld with a joker waits in the area. Tap it, and then the lit button."), ".areas"
        )
    else:
        yield Step(
            _("The melds are underlined in green. Lay them: tap Auto melds."), "#auto_series"
        )


def _pick(card: Card, why: str) -> Step:
    tap = _("Tap the %(card)s.") % {"card": card_name(card)}
    return Step(f"{why} {tap}", f'#hand [data-card="{card}"]')


def _why_discard(view: YanikView, is_first: bool) -> str:
    if len(view.hand) == 1:
        return _("Discard your last card, and you go out with no penalty!")
    if is_first:
        return _("Each turn ends with a discard. Choose a high card that fits no meld.")
    return _("Nothing more can be laid, so end the turn with a discard.")
