import json
import shlex
import sys

import pytest

from games.offline import arena, outsider
from games.rules import GAMES
from tools.stack import MANAGE

ORTA = shlex.join([*map(str, MANAGE), "suggest", "--bot", "orta", "-"])


def played(capsys, *arguments):
    arena.main(["--matches", "4", "--hands", "4", "--seed", "3", "--jobs", "1", *arguments])
    return json.loads(capsys.readouterr().out)


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_plays_the_same_from_outside(capsys, game):
    inside = played(capsys, "--game", game, "--bot", "acemi", "--against", "orta")
    outside = played(capsys, "--game", game, "--bot", "acemi", "--against-program", ORTA)
    assert (outside["won"], outside["decisions"]) == (inside["won"], inside["decisions"])


@pytest.mark.parametrize("table", [["batak"], ["yanik", "--partners"], ["batak-gommeli"]])
def test_rotated_equals_win_exactly_their_chance(capsys, table):
    line = played(capsys, "--game", *table, "--bot", "orta", "--against", "orta", "--rotate")
    assert line["won"] == line["chance"]


def test_rotation_narrows_the_interval_only_as_far_as_the_groups_agree():
    assert arena.worth([1, 0, 0, 0] * 39 + [1, 1, 0, 0], 4) > 1000
    assert arena.worth(([1] * 4 + [0] * 12) * 10, 4) == pytest.approx(40, abs=1.5)


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_the_strangers_make_only_legal_moves_and_beat_beginners(capsys, game):
    strangers = shlex.join([sys.executable, "-m", "tools.strangers"])
    table = "--game", game, "--bot", "acemi", "--against-program", strangers
    assert played(capsys, *table, "--matches", "24", "--rotate", "--jobs", "2")["won"] < 0.3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-program", "cannot start"),
        (python("pass"), "ended without an answer"),
        (python("input(); print('hello')"), "which is not JSON"),
        (python("input(); print('[]')"), "answered []"),
        (python("""input(); print('{"seat": 0, "type": "play", "card": "AS"}')"""), '"AS"}: '),
        (python("input(); print('x' * 200_000, end=''); input()"), "over 65536 bytes"),
        (python("input(); input()"), "did not answer"),
    ],
)
def test_a_faulty_program_stops_the_arena_with_the_cause(capsys, monkeypatch, command, cause):
    monkeypatch.setattr(outsider, "PATIENCE_SECONDS", 1 if cause == "did not answer" else 60)
    with pytest.raises(SystemExit, match="The arena stopped") as stopped:
        played(capsys, "--game", "batak", "--bot", "orta", "--against-program", command)
    assert cause in str(stopped.value)
