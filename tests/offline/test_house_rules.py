import json

import pytest

from games.offline import arena, simulate
from games.offline.suggest import suggest
from tests.offline.commands import cut
from tournaments.rehearsal import command as rehearse


def answer(capsys, command, arguments):
    assert command.main(arguments.split()) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("--game Batak-Eşli --partners --defence 2", {"defence": 2}),
        ("--game batak-kozmaca --over 0 --target 301", {"over": 0, "target": 301}),
        ("--game yanik --no-fouls", {"partners": False, "fouls": False}),
    ],
)
def test_a_flag_becomes_the_records_option(capsys, arguments, options):
    record = answer(capsys, simulate, f"{arguments} --hands 1 --bots acemi")
    assert record["options"] == {"hands": 1, **options}


def test_a_target_ends_a_match_early(capsys):
    result = answer(capsys, simulate, "--game batak-gommeli --target 1 --bots acemi")["result"]
    assert result["finished"] and len(result["sheet"]) == 1


def test_the_open_hands_card_is_suggested_under_its_own_seat(capsys):
    record = answer(capsys, simulate, "--game batak-esli --hands 1 --bots acemi")
    moves = record["deals"][0]["moves"]
    trump = next(at for at, move in enumerate(moves) if move["type"] == "trump")
    assert suggest("orta", 0, cut(record, trump + 3))["seat"] == (moves[trump]["seat"] + 2) % 4


@pytest.mark.parametrize(("game", "chance"), [("batak-esli", 0.5), ("batak-gommeli", 0.3333)])
def test_the_arena_counts_wins_by_side(capsys, game, chance):
    arguments = f"--game {game} --bot orta --matches 1 --hands 1 --jobs 1 --seed 1 --target 51"
    figures = answer(capsys, arena, arguments)
    assert (figures["chance"], figures["target"]) == (chance, 51)


@pytest.mark.parametrize(
    ("command", "arguments", "why"),
    [
        (simulate, "--game batak --over 2", "--over needs --game batak-kozmaca"),
        (simulate, "--game batak-esli --defence 3", "is 1 or 2"),
        (simulate, "--game batak-gommeli --bots orta,orta,orta,orta", "one level or 3"),
        (arena, "--target 51", "--target needs --game"),
        (rehearse, "--game batak --target 51 --format swiss --players 4 --seed 1", "not for tourn"),
        (rehearse, "--game batak-esli --format swiss --players 7 --seed 1", "an even number"),
    ],
)
def test_an_option_against_the_rules_is_refused(capsys, command, arguments, why):
    with pytest.raises(SystemExit, match="2"):
        command.main(arguments.split())
    assert why in capsys.readouterr().err
