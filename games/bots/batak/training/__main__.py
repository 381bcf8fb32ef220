"""Learn the weights of İhaleli Batak's `usta` from nothing."""

from functools import partial

from games.bots import training
from games.bots.batak.search.policy import WEIGHTS
from games.bots.batak.training.trainer import train

if __name__ == "__main__":
    arguments = training.parser_for(__package__, __doc__).parse_args()
    training.write(partial(train, arguments.seed, arguments.tiny), arguments.out or WEIGHTS)
