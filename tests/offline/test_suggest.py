import json
import subprocess

import pytest

from games.bots import LEVELS
from games.offline.replay import replay
from games.offline.suggest import suggest
from tests.offline.commands import MANAGE, NO_SETTINGS, cut, lines, manage
from tests.records import bot_record


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_an_outside_program_plays_a_hand_line_by_line(game):
    record = cut(bot_record(game, hands=1), 0)
    command = [*MANAGE, "suggest", "--bot", "usta", "-"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=NO_SETTINGS, **pipes) as bot:

        def ask(line):
            bot.stdin.write(line)
            bot.stdin.flush()
            return json.loads(bot.stdout.readline())

        while "type" in (answer := ask(lines(record))):
            record["deals"][0]["moves"].append(answer)
        assert "the match is over" in answer["error"]
        assert "cut short" in ask(b'{"format": 1,\n')["error"]
    assert replay(record)["finished"]


def test_the_answer_is_the_bare_move():
    record = bot_record("batak")
    moves = record["deals"][0]["moves"]
    asked = lines(*(cut(record, number) for number in range(len(moves))))
    assert manage("suggest", "--bot", "orta", "--seed", -(10**30), "-", stdin=asked)[:2] == (
        0,
        moves,
    )


def test_nobody_is_on_turn_between_deals():
    record = bot_record("batak")
    asked = lines({**record, "deals": []}, cut(record, 99))
    status, answers, _ = manage("suggest", "--bot", "acemi", "-", stdin=asked)
    assert status == 1
    assert [answer["error"][-18:] for answer in answers] == [
        "waits for deals[0]",
        "waits for deals[1]",
    ]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("game", "own"), [("batak", 13), ("yanik", 11)])
def test_the_rest_of_the_deck_does_not_matter(game, own, level):
    record = cut(bot_record(game), 0)
    deck = record["deals"][0]["deck"]
    other = {**record, "deals": [{"deck": deck[:own] + deck[own:][::-1], "moves": []}]}
    assert suggest(level, 5, record) == suggest(level, 5, other)


def test_an_unknown_level_is_named():
    status, answers, stderr = manage("suggest", "--bot", "pro", "-")
    assert (status, answers) == (2, [])
    assert "'pro' is not a level: choose acemi, orta, usta" in stderr
