import pytest

from games.offline.arena import share_won, wilson_interval
from games.offline.matches import BotMatch
from games.rules import GAMES
from games.rules.setup import Options
from tests.offline.commands import manage


def test_the_share_is_that_of_the_same_matches_with_the_seats_rotated():
    command = ("arena", "--game", "batak", "--bot", "orta", "--matches", 12, "--hands", 2)
    shares = []
    for number in range(12):
        levels = ["orta" if seat == number % 4 else "acemi" for seat in range(4)]
        places = BotMatch("batak", levels, Options(hands=2), 4, number).play().places
        shares.append((places[number % 4] == 1) / places.count(1))
    for jobs in (1, 2):
        status, (figures,), progress = manage(*command, "--seed", 4, "--jobs", jobs)
        assert (status, figures["won"]) == (0, round(sum(shares) / 12, 4))
        assert 0 < figures["cpu_ms_mean"] <= figures["cpu_ms_max"]
        assert "12/12" in progress


def test_by_default_each_level_meets_the_next_weaker_in_every_game():
    _, answers, _ = manage("arena", "--matches", 1, "--hands", 1)
    assert [(answer["game"], answer["bot"], answer["against"]) for answer in answers] == [
        (game, *levels) for game in GAMES for levels in (("usta", "orta"), ("orta", "acemi"))
    ]


@pytest.mark.parametrize(
    ("places", "seats", "share"),
    [
        ((1, 2, 3, 4), {0}, 1),
        ((1, 2, 3, 4), {1}, 0),
        ((1, 3, 1, 4), {2}, 0.5),
        ((1, 3, 1, 3), {0, 2}, 1),
        ((1, 1, 1, 1), {0, 2}, 0.5),
    ],
)
def test_ties_split_first_place(places, seats, share):
    assert share_won(places, seats) == share


def test_wilson_interval():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
