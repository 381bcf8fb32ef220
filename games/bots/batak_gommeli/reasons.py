"""The coach's reasons at Gömmeli, in English, and the one that fits a card."""

from games.bots.batak import reasons as ihaleli
from games.bots.batak.purposes import by_card
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.reasons import OF_A_CONTRACT, OF_PLAY
from games.rules.batak_gommeli.game import GommeliView
from games.rules.cards import Card

REASONS = {
    **OF_PLAY,
    **OF_A_CONTRACT,
    "bid": "With {suit} as trump and the kitty, expect {tricks} tricks: {chance}% to make {bid}.",
    "best_trump": "With {suit} as trump and the kitty, this hand does best: {tricks} tricks or so.",
    "bury_for_void": "With no {suit} left you can trump that suit: {chance}% to make the bid.",
    "bury_to_shorten": "With few {suit} left you can soon trump them: {chance}% to make the bid.",
    "bury_losers": "These are the cards that you will miss least: {chance}% to make the bid.",
    "get_a_trick": ihaleli.REASONS["get_a_trick"],
    "set_other": ihaleli.REASONS["leave_trickless"],
}


def purpose(view: GommeliView, card: Card) -> str:
    return by_card(Reading(view, buried=view.buried), view.playable, card)
