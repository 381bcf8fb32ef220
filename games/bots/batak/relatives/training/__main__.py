"""Learn the weights of `usta` for one of Batak's relatives, from nothing."""

from functools import partial

from games import catalogue
from games.bots import bots_of, training
from games.bots.batak.relatives.training.trainer import train

if __name__ == "__main__":
    relatives = {
        game: relative
        for game in catalogue.NAMES
        if (relative := getattr(bots_of(game), "BOTS", None))
    }
    parser = training.parser_for(__package__, __doc__)
    parser.add_argument("game", choices=relatives)
    arguments = parser.parse_args()
    relative = relatives[arguments.game]
    lessons = partial(train, relative, arguments.seed, arguments.tiny)
    training.write(lessons, arguments.out or relative.weights)
