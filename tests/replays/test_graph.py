from types import SimpleNamespace

from games.replays.graph import BOTTOM, LEFT, RIGHT, TOP, graph_of
from games.rules.setup import Options

NAMES = ("a", "b", "c", "d")
MIDDLE = (LEFT + RIGHT) // 2


def graph(game, *lines):
    lines = [SimpleNamespace(**line) for line in lines]
    result = SimpleNamespace(
        totals=(0, 0, 0, 0), sheet=[vars(line).get("scores") for line in lines]
    )
    view = SimpleNamespace(game=game, lines=lines, result=result, options=Options(len(lines)))
    return graph_of(NAMES, view)


def test_batak_adds_up_each_seats_own_scores():
    drawn = graph("batak", {"scores": (5, -5, 5, 0)}, {"scores": (10, 5, -5, 5)})
    y = dict(drawn.rules)
    assert (list(y), y[-5], y[15]) == ([-5, 0, 5, 10, 15], BOTTOM, TOP)
    assert [curve.points for curve in drawn.curves] == [
        [(LEFT, y[0]), (MIDDLE, y[first]), (RIGHT, y[second])]
        for first, second in [(5, 15), (-5, 0), (5, 0), (0, 5)]
    ]


def test_a_burn_is_ringed_and_drops_to_the_reset_except_in_the_last_hand():
    line = {"reached": (120, 40, 0, 20), "carry_on": (40, 40, 0, 20)}
    drawn = graph("yanik", line, line)
    y, burner = dict(drawn.rules), drawn.curves[0]
    assert burner.points == [(LEFT, y[0]), (MIDDLE, y[120]), (MIDDLE, y[40]), (RIGHT, y[120])]
    assert burner.burns == [(MIDDLE, y[120]), (RIGHT, y[120])]
    assert drawn.curves[1].burns == []
