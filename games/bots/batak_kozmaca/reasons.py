"""The coach's reasons at Koz Maça, in English, and the one that fits a card."""

from games.bots.batak.counting import lowest, of_suit
from games.bots.batak.purposes import by_card
from games.bots.batak.relatives.reading import Reading
from games.bots.batak.relatives.reasons import OF_PLAY
from games.bots.batak.relatives.taking import EVEN, LIKELY
from games.bots.batak_kozmaca.orta import has_enough
from games.rules.batak_kozmaca.game import KozMacaView
from games.rules.cards import Card, suit_of

REASONS = {
    **OF_PLAY,
    "say": "This hand takes about {tricks} tricks: saying {bid} scores {chance}% of the time.",
    "say_nil": "This hand can lose every trick {chance}% of the time, which is worth el almaz.",
    "make_call": "This is the best chance to take what you said: {chance}%.",
    "avoid_over": "This is the best chance to score without yan batar: {chance}%.",
    "keep_nil": "This is the best chance to take no trick: {chance}%.",
    "break_nil": "This is the best chance to force a trick on the el almaz: {chance}%.",
    "set_other": "This is the best chance to make someone else go down: {chance}%.",
    "duck": "You need not take this trick: lose it, and be rid of a card that could win later.",
    "duck_lead": "You need not take this trick: lead a card that someone will have to beat.",
    "duck_low": "You need not take this trick: play low, so that someone can go over you.",
    "win_high": "The trick is likely yours anyway: spend a high card, and keep the low ones.",
    "win_early": "Take this one now, and keep the low cards for losing tricks later.",
}


def purpose(view: KozMacaView, card: Card) -> str:
    table = Reading(view)
    plain = by_card(table, view.playable, card)
    if not has_enough(view, table):
        return "win_high" if plain == "play_high" and not table.to_play else plain
    if not table.trick.cards:
        return "duck_lead" if table.stands(card) < LIKELY else "win_early"
    least = lowest(of_suit(view.playable, suit_of(card)))
    if not table.takes_lead(card):
        is_discard = plain == "spare_card"
        return "duck" if table.above(card) < table.above(least) or is_discard else plain
    if table.stands(card) < EVEN:
        return "duck_low"
    return "win_high" if card != least else plain if not table.to_play else "duck_low"
