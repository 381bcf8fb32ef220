"""Learn the weights of Yanık's `usta` from nothing."""

from pathlib import Path

from tqdm import tqdm

from games.bots import training
from games.bots.yanik.training.rounds import train
from games.bots.yanik.usta.weights import WEIGHTS, save_network

# Rounds, and the matches in each.
WHOLE, TINY = (250, 800), (4, 40)


def main() -> None:
    arguments = training.parser_for(__package__, __doc__).parse_args()
    rounds, matches = TINY if arguments.tiny else WHOLE

    def learn(path: Path) -> None:
        *_, model = tqdm(train(rounds, matches, arguments.seed), total=rounds, unit="round")
        save_network(model.network(), path)

    training.write(learn, arguments.out or WEIGHTS)


if __name__ == "__main__":
    main()
