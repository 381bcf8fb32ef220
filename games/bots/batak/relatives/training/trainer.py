"""The lessons of İhaleli Batak's trainer, in a relative's hands and house rules."""

from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace
from tqdm import trange

from games.bots.batak.counting import plays
from games.bots.batak.position import bits_of
from games.bots.batak.relatives.bots import Relative
from games.bots.batak.relatives.position import POSITION, Position, position_of, worths_of
from games.bots.batak.relatives.search.policy import NETWORK
from games.bots.batak.relatives.search.table import blank_tables
from games.bots.batak.relatives.training.practice import imitate, practise
from games.bots.batak.search.policy import blank_network
from games.bots.batak.training import trainer as ihaleli
from games.rules.setup import Setup

BEGINNERS = 0.08
HOUSE_RULES = {"over": (3, 3, 3, 3, 2, 0), "defence": (1, 1, 1, 1, 2)}


class Trainer(ihaleli.Trainer):
    def __init__(self, relative: Relative, seed: int) -> None:
        super().__init__(seed, blank_network(NETWORK))
        self.relative = relative

    def play(self, steps: int, hands: int, rate: float, sparring: float) -> None:
        position = position_of(self.relative, self.relative.first_view())
        given = worths_of(self.relative), blank_tables(), position, hands, float(sparring)
        self._learn(
            lambda network, gradient: practise(
                network, gradient, *given, int(self.random.integers(2**32))
            ),
            steps,
            rate,
        )

    def watch(self, examples: int, steps: int, hands: int, rate: float) -> None:
        random = Random(int(self.random.integers(2**32)))
        watched = [watched_hand(self.relative, random) for _ in trange(examples, unit="hand")]
        ends = np.array([end for end, _ in watched], POSITION)
        worlds = np.array([world for _, world in watched])

        def lesson(network: np.void, gradient: np.void) -> None:
            drawn = self.random.integers(examples, size=hands)
            imitate(network, gradient, blank_tables(), ends[drawn], worlds[drawn])

        self._learn(lesson, steps, rate)


def watched_hand(relative: Relative, random: Random) -> tuple[Position, list[int]]:
    """A hand among club players and a few beginners: the position at its end, and its world."""
    rules = relative.rules
    house = {name: random.choice(HOUSE_RULES[name]) for name in rules.option_names[2:]}
    setup = Setup.of(0, replace(rules.options_type(), **house), (0,) * rules.seats)
    state = rules.deal(rules.start(setup), tuple(random.sample(rules.pack, len(rules.pack))))
    levels = ["acemi" if random.random() < BEGINNERS else "orta" for _ in range(rules.seats)]
    while (seat := rules.turn(state)) is not None:
        move = relative.choose(levels[seat], rules.view(state, seat), random.getrandbits(32))
        state = rules.apply(state, move)
    assert state.hand
    view = rules.view(state, 0)
    played = list(plays(view))
    world = [bits_of(card for by, card, _ in played if by == at) for at in range(rules.seats)]
    return position_of(relative, view), [*world, bits_of(state.hand.buried)][:4]


def train(relative: Relative, seed: int, tiny: bool, path: Path) -> None:
    trainer, share = Trainer(relative, seed), ihaleli.TINY if tiny else 1
    trainer.watch(examples=4000 // share, steps=500 // share, hands=64, rate=0.01)
    trainer.play(steps=2500 // share, hands=256, rate=0.01, sparring=0.6)
    trainer.save(path)
