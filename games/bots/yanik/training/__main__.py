"""Trains from nothing and writes the weights. Takes about a quarter of an hour of one core."""

import argparse
from pathlib import Path

from tqdm import tqdm

from games.bots.yanik.training.rounds import train
from games.bots.yanik.usta.weights import WEIGHTS, save_network


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m games.bots.yanik.training", description=__doc__
    )
    parser.add_argument("--rounds", type=int, default=90)
    parser.add_argument("--matches", type=int, default=1000, help="in each round")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if min(args.rounds, args.matches) < 1 or args.seed < 0:
        parser.error("--rounds and --matches must be at least 1, and --seed at least 0")
    if not args.out.parent.is_dir():
        parser.error(f"{args.out.parent} is not a directory")
    *_, model = tqdm(train(args.rounds, args.matches, args.seed), total=args.rounds, unit="round")
    save_network(model.network(), args.out)


if __name__ == "__main__":
    main()
