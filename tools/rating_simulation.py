"""Players of known strength: how soon the rating orders them, and how well it and points predict.

python -m tools.rating_simulation [--seed N]
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from random import Random
from statistics import correlation, fmean

from games.ratings import skill
from games.ratings.skill import Side, Skill, Table

PLAYERS = 200
# A match's luck, in standard deviations of strength. The best 2% then win half their matches
# against middling players, as `usta` does against `orta` somewhere between Yanık and Batak.
LUCK = 2.0
PAYOUTS = (11, 5, -5, -11)
CHECKPOINTS = (5, 10, 20, 40, 80)


class Site:
    def __init__(self, strengths: list[float], rng: Random) -> None:
        self.strengths, self.rng = strengths, rng
        self.skills = dict.fromkeys(range(len(strengths)), Skill())
        self.held: dict[int, dict[int, float]] = defaultdict(dict)
        self.points = [0.0] * len(strengths)

    def order(self, people: list[int]) -> list[int]:
        return sorted(people, key=lambda each: -self.rng.gauss(self.strengths[each], LUCK))

    def settle(self, order: list[int]) -> None:
        table = Table([Side((each,), 0, place) for place, each in enumerate(order, 1)])
        for person, move in skill.moves(table, self.skills, self.held).items():
            self.skills[person] = skill.after(self.skills[person], move)
            self.points[person] += PAYOUTS[order.index(person)]
            for other, gain in move.gains.items():
                self.held[person][other] = self.held[person].get(other, 0) + gain


def season(rng: Random, *, by_level: bool) -> Iterator[dict[str, float]]:
    """Some play four times as often as others. `by_level`: people mostly meet their equals."""
    site = Site([rng.gauss(0, 1) for _ in range(PLAYERS)], rng)
    keenness = [rng.uniform(0.25, 1) for _ in range(PLAYERS)]
    played = 0
    for checkpoint in CHECKPOINTS:
        while played < checkpoint * PLAYERS:
            here = [each for each in range(PLAYERS) if rng.random() < keenness[each]]
            here.sort(key=lambda each: by_level * site.strengths[each] + rng.gauss(0, 0.7))
            for start in range(rng.randrange(4), len(here) - 3, 4):
                site.settle(site.order(here[start : start + 4]))
                played += 4
        yield {"matches_each": checkpoint, **_figures(site)}


def _figures(site: Site) -> dict[str, float]:
    """A prediction is of who finishes ahead, for two people at a new table of strangers."""
    ratings = [each.mean for each in site.skills.values()]
    orders = [site.order(site.rng.sample(range(PLAYERS), 4)) for _ in range(5000)]
    pairs = [pair for order in orders for pair in combinations(order, 2)]

    def predicted(by: list[float]) -> float:
        return fmean((by[a] > by[b]) + (by[a] == by[b]) / 2 for a, b in pairs)

    settled = (skill.is_settled(site.skills[each], len(site.held[each])) for each in site.skills)
    return {
        "settled": fmean(settled),
        "rating_correlation": correlation(ratings, site.strengths),
        "points_correlation": correlation(site.points, site.strengths),
        "rating_predicts": predicted(ratings),
        "points_predict": predicted(site.points),
        "strength_predicts": predicted(site.strengths),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seasons", type=int, default=5, help="the figures are their means")
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    for tables, by_level in (("at random", False), ("by level", True)):
        runs = [list(season(rng, by_level=by_level)) for _ in range(arguments.seasons)]
        for rows in zip(*runs, strict=True):
            means = {key: round(fmean(row[key] for row in rows), 3) for key in rows[0]}
            print(json.dumps({"tables": tables, **means}))


if __name__ == "__main__":
    main()
