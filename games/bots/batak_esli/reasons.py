"""The coach's reasons at Eşli Batak, in English, and the one that fits a card."""

from games.bots.batak.counting import lowest, of_suit
from games.bots.batak.purposes import by_card
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.reasons import OF_A_CONTRACT, OF_PLAY
from games.bots.batak.relatives.taking import LIKELY, partner_takes
from games.rules.batak_esli.game import EsliView
from games.rules.cards import Card, suit_of
from games.rules.seats import partner_of

REASONS = {
    **OF_PLAY,
    **OF_A_CONTRACT,
    "bid": "With {suit} as trump your side takes about {tricks} tricks: {chance}% to make {bid}.",
    "pass_for_partner": "Your partner has the bid: going higher would only add to the risk.",
    "best_trump": "With {suit} as trump your side does best, about {tricks} tricks.",
    "get_a_trick": "This is the best chance to take the tricks that your side needs: {chance}%.",
    "set_other": "This is the best chance to sink the other side as well: {chance}%.",
    "partner_has_it": "The partner's hand should take this trick: keep the higher cards.",
    "lead_to_partner": "The partner's hand can take this trick: lead to it.",
    "partner_ruffs": "The partner's hand is out of this suit and can trump it.",
    "finesse": "The missing high card may lie with a seat that has played: keep your master.",
}


def purpose(view: EsliView, card: Card) -> str:
    assert view.mover is not None
    partner = partner_of(view.mover)
    table, suit = Reading(view, partner), suit_of(card)
    trick = table.trick
    by_partner = partner_takes((*trick.cards, card), table) >= LIKELY
    if not trick.cards:
        if table.ruffs(partner, suit) >= LIKELY:
            return "partner_ruffs"
        if by_partner and suit != table.trump:
            return "lead_to_partner"
    elif not table.takes_lead(card):
        holds = trick.winner(table.trump) == partner and table.stands(trick.cards[-2]) >= LIKELY
        if holds and card == lowest(view.playable):
            return "partner_has_it"
    elif by_partner and card == lowest(view.playable):
        return "partner_has_it"
    elif len(trick.cards) == 2 and suit == suit_of(trick.cards[0]) and table.above(card) == 1:
        has_master = any(table.above(other) == 0 for other in of_suit(view.playable, suit))
        if has_master and trick.seat_of(3) not in table.open:
            return "finesse"
    return by_card(table, view.playable, card)
