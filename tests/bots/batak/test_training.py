import numpy as np

from games.bots.batak.counting import plays
from games.bots.batak.position import BIT_OF, bits_of, position_of
from games.bots.batak.search import policy
from games.bots.batak.search import table as compiled
from games.bots.batak.training.sparring import finished_hands


def test_the_shipped_network_foresees_most_choices_of_ordinary_players():
    network, guesses = policy.trained_network(), []
    for view in finished_hands(40, seed=99):
        position, table = position_of(view), np.zeros(1, compiled.TABLE)[0]
        for seat, card, _ in plays(view):
            table["held"][seat] |= bits_of([card])
        compiled.begin(table, position["declarer"], position["bid"], position["trump"])
        table["ordinary"] = policy.EVERYONE
        for _, card, _ in plays(view):
            choices = compiled.distinct(table, compiled.legal_cards(table))
            if choices.bit_count() > 1:
                chosen = (choices & ((2 << BIT_OF[card]) - 1)).bit_length() - 1
                guesses.append(policy.best_card(network, table) == chosen)
            compiled.play(table, BIT_OF[card])
    assert np.mean(guesses) > 0.6
