import json
import subprocess

from tests.records import bot_record
from tools.stack import MANAGE


def verify(text):
    done = subprocess.run([*MANAGE, "verify", "-"], input=text.encode(), capture_output=True)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_a_record_saved_by_a_windows_editor_verifies():
    record = bot_record("yanik")
    status, answers = verify("\ufeff" + json.dumps(record, indent=2).replace("\n", "\r\n"))
    assert status == 0
    assert answers == [
        {
            "ok": True,
            "commitment": record["fairness"]["commitment"],
            "seeds": [],
            "first_dealer": record["first_dealer"],
            "deals": 2,
            "finished": True,
        }
    ]


def test_each_record_is_answered_and_one_moved_card_fails_the_run():
    altered, sound = bot_record("batak"), bot_record("batak")
    deck = altered["deals"][1]["deck"]
    # Within one seat's cards, so that the match still replays.
    deck[0], deck[1] = deck[1], deck[0]
    status, (first, second) = verify(f"{json.dumps(altered)}\n{json.dumps(sound)}\n")
    assert status == 1
    assert first == {
        "ok": False,
        "deal": 1,
        "error": f"record on line 1: deals[1].deck[0] is {deck[0]}, but the seeds give {deck[1]}",
    }
    assert second["ok"]
