"""How a club player plays for tricks, alone or with a partner."""

from games.bots.batak.counting import highest, lowest, of_suit
from games.bots.batak.orta import keeping_merit
from games.bots.batak.relatives.reading import Reading
from games.rules.batak.trick import playable
from games.rules.cards import Card, Cards, rank_of, suit_of

# Chances that a card stands: enough to spend a high card on, and to try a finesse.
LIKELY = 0.6
EVEN = 0.4


def card_to_take(cards: Cards, table: Reading, draws_trumps: bool) -> Card:
    if len(cards) == 1:
        return cards[0]
    if table.trick.cards:
        return _follow(cards, table)
    return max(cards, key=lambda card: _lead_merit(card, table, draws_trumps))


def _follow(cards: Cards, table: Reading) -> Card:
    led = suit_of(table.trick.cards[0])
    if suit_of(cards[0]) not in (led, table.trump):
        return min(cards, key=lambda card: keeping_merit(card, table))
    cheapest = lowest(cards)
    if not table.to_play or not table.takes_lead(cheapest):
        return cheapest
    if partner_takes((*table.trick.cards, cheapest), table) >= LIKELY:
        return cheapest
    best = table.stands(highest(cards))
    if best < LIKELY:
        return cheapest
    # Last but one, with the master in reserve, an even chance is a finesse.
    finessing = len(table.to_play) == 1 and not table.partner_to_play
    enough = EVEN if finessing or suit_of(cheapest) != led else best - 0.1
    return lowest(card for card in cards if table.stands(card) >= enough)


def _replies(trick: Cards, table: Reading) -> Cards:
    """What an open partner could put on these cards."""
    if not table.partner_to_play or not table.partners_cards:
        return ()
    return playable(table.partners_cards, trick, table.trump, True)


def partner_takes(trick: Cards, table: Reading) -> float:
    """The chance that an open partner, still to play, takes the trick."""
    led, own = suit_of(trick[0]), trick[-1]
    winners = [
        card
        for card in _replies(trick, table)
        if (rank_of(card) > rank_of(own) and suit_of(card) == suit_of(own))
        or suit_of(card) == table.trump != suit_of(own)
    ]
    return table.stands(highest(winners), led) if winners else 0


def _lead_merit(card: Card, table: Reading, draws_trumps: bool) -> float:
    suit, stands = suit_of(card), table.stands(card)
    by_partner = partner_takes((card,), table)
    merit = -rank_of(card) / 20
    if by_partner and table.above(card) <= 1:
        # The partner has to overtake, so two good cards would fall on one trick.
        merit -= 6
    if suit == table.trump:
        return merit + _trump_lead_merit(card, table, max(stands, by_partner), draws_trumps)
    ruffed = max(table.ruffs(seat, suit) for seat in table.to_play)
    if stands >= LIKELY and not by_partner:
        return merit + 8 + 2 * stands
    if by_partner >= LIKELY:
        return merit + 7 + 2 * by_partner
    if table.partner is not None and table.ruffs(table.partner, suit) >= LIKELY > ruffed:
        return merit + 7
    if ruffed >= EVEN:
        # Forcing a trump out suits the side that has more of them.
        return merit + 3 * draws_trumps - 2 * (table.above(card) == 0)
    own = of_suit(table.hand, suit)
    if table.above(card) == 1:
        # Of two touching honours, one drives out the master and the other is then good.
        return merit + (5 if sum(table.above(other) == 1 for other in own) > 1 else -2)
    for_ruffs = 2 / len(own) if of_suit(table.hand, table.trump) else 0
    bares_honour = table.above(highest(own)) == 1 and len(own) == 2
    return merit + 3 + for_ruffs - bares_honour


def _trump_lead_merit(card: Card, table: Reading, takes: float, draws_trumps: bool) -> float:
    if not any(table.has(seat, table.trump) for seat in table.rivals):
        return -1
    if not draws_trumps:
        return 1 if takes >= LIKELY else -3
    if takes >= LIKELY:
        return 12
    touching = sum(table.above(other) == 1 for other in of_suit(table.hand, table.trump)) > 1
    return 6.5 if touching and table.above(card) == 1 else 4


def is_long_in_trumps(table: Reading) -> bool:
    """Whether the seat, or its open partner, has at least an opponent's share of them."""
    own = max(len(of_suit(held, table.trump)) for held in (table.hand, table.partners_cards))
    return own * 2 >= len(of_suit(table.out, table.trump))
