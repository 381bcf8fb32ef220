import subprocess
import sys
from pathlib import Path

import pytest

from games import bots
from games.offline import simulate
from games.offline.matches import BotMatch
from games.rules import fairness
from games.rules.setup import Options
from tests.offline.commands import MANAGE, lines, manage
from tools.stack.servers import ROOT


@pytest.mark.parametrize("table", [("batak",), ("Yanık", "--partners")])
def test_the_same_arguments_give_the_same_sound_records(table):
    command = ("simulate", "--game", *table, "--matches", 2, "--hands", 2)
    command += ("--bots", "acemi, orta,ACEMİ,orta", "--seed")
    status, records, _ = manage(*command, 7)
    assert (status, len(records)) == (0, 2)
    assert manage(*command, 7).answers == records
    assert manage(*command, 8).answers[0]["deals"] != records[0]["deals"] != records[1]["deals"]
    replayed = manage("replay", "-", stdin=lines(*records)).answers
    assert replayed == [{"ok": True, **record["result"]} for record in records]
    for record in records:
        assert fairness.check(record).finished
        assert record["bots"] == ["acemi", "orta"] * 2
        assert record["options"].get("partners", False) == ("--partners" in table)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--game okey", "invalid choice: 'okey'"),
        ("--game batak --partners", "--partners needs --game yanik"),
        ("--game batak --hands 22", "'22' is not a whole number from 1 to 21"),
        ("--game batak --matches -1", "'-1' is not a whole number"),
        ("--game batak --bots orta,orta", "one level or 4, not 2"),
    ],
)
def test_bad_arguments_are_named(arguments, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        simulate.main(arguments.split())
    output = capsys.readouterr()
    assert not output.out
    assert cause in output.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_named():
    with Path("/dev/full").open("w") as full:
        command = [*MANAGE, "simulate", "--game", "batak", "--hands", "1"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.endswith("Cannot write the output: No space left on device\n")


def test_the_bots_seeds_do_not_change_with_the_cards(monkeypatch):
    choose, seeds = bots.choose, {"batak": [], "yanik": []}

    def listening(level, view, seed):
        seeds[view.game].append(seed)
        return choose(level, view, seed)

    monkeypatch.setattr(bots, "choose", listening)
    for game in seeds:
        match = BotMatch(game, ["orta"] * 4, Options(hands=2), seed=3, number=0)
        match.play()
        secret = match.record()["fairness"]["secret"]
        assert not any(f"{seed:08x}" in secret for seed in seeds[game])
    assert seeds["batak"][:40] == seeds["yanik"][:40]


def test_the_plain_bots_load_neither_numba_nor_django():
    program = (
        "import sys; from games.offline.simulate import main\n"
        "for game in 'batak', 'yanik':\n"
        "    main(['--game', game, '--hands', '1', '--bots', 'acemi,orta,acemi,orta'])\n"
        "assert not {'numba', 'django'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True)
    assert done.returncode == 0, done.stderr
