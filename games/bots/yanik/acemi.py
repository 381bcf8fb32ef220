"""The beginner: lays what it can at once, and throws its highest loose card."""

from random import Random

from games.bots.yanik.arrange import best_series
from games.bots.yanik.laying import lay_move, layoffs, new_melds, openings, safe_discards, seat_of
from games.rules.moves import Discard, Draw, Move, Open, Take
from games.rules.yanik.melds import is_foul_discard
from games.rules.yanik.values import CARD_VALUE, value_of
from games.rules.yanik.view import YanikView


def choose(view: YanikView, seed: int) -> Move:
    seat = seat_of(view)
    if view.phase == "draw":
        return Take(seat) if _wants_discard(view) else Draw(seat)
    if view.opened[seat]:
        melds, _ = next(new_melds(view, view.hand))
        if melds:
            return lay_move(seat, melds[0])
        if moves := layoffs(seat, view.hand, view.melds)[0]:
            return moves[0]
    elif opening := next(openings(view, view.hand), None):
        return Open(seat, opening[0])
    loose = best_series(view.hand)[1]
    safe = list(safe_discards(view))
    Random(seed).shuffle(safe)
    return Discard(seat, max(safe, key=lambda card: (card in loose, CARD_VALUE[card])))


def _wants_discard(view: YanikView) -> bool:
    card = view.discards[-1].card
    cards = (*view.hand, card)
    if view.opened[seat_of(view)]:
        melds, _ = next(new_melds(view, cards))
        return bool(melds) or is_foul_discard(card, view.melds)
    return value_of(best_series(cards)[1]) < value_of(best_series(view.hand)[1])
