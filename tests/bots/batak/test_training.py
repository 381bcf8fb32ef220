import numpy as np

from games.bots.batak.counting import plays
from games.bots.batak.position import BIT_OF, bits_of, position_of
from games.bots.batak.search import policy
from games.bots.batak.search import table as compiled
from games.bots.batak.training.sparring import finished_hands
from games.bots.batak.training.trainer import Trainer


def share_foreseen(network):
    guesses = []
    for view in finished_hands(40, seed=99):
        position, table = position_of(view), compiled.blank_table()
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
    return np.mean(guesses)


def test_the_shipped_network_foresees_most_choices_of_ordinary_players():
    assert share_foreseen(policy.trained_network()) > 0.6


def test_watching_teaches_a_blank_network():
    trainer = Trainer(seed=1)
    before = share_foreseen(trainer.networks[0])
    trainer.watch(examples=60, steps=40, hands=8, rate=0.03)
    assert share_foreseen(trainer.networks[0]) > before + 0.15
