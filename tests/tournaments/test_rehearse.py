import json
import os
import subprocess

import pytest

from tools.stack import MANAGE
from tournaments.rehearsal import command


def rehearse(arguments, tmp_path):
    # Half a production setting, which would stop any command that read it.
    environment = {"KAGITOYNA_DATA_DIR": str(tmp_path / "site"), "DATABASE_URL": "nonsense"}
    return subprocess.run(
        [*MANAGE, "rehearse", *arguments.split()],
        env=os.environ | environment | {"TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )


def test_a_rehearsal_prints_the_same_export_for_a_seed_and_leaves_nothing(tmp_path):
    arguments = "--game batak --format swiss --players 5 --rounds 2 --hands 1 --duplicate --seed 7"
    done = rehearse(arguments, tmp_path)
    assert done.returncode == 0 and "4/4" in done.stderr, done.stderr
    export = json.loads(done.stdout)
    assert [sorted(t.count(None) for t in tables) for tables in export["rounds"]] == [[1, 2]] * 2
    assert [row["rank"] for row in export["standings"]] == [1, 2, 3, 4, 5]
    assert rehearse(arguments, tmp_path).stdout == done.stdout
    assert not list(tmp_path.iterdir())


def test_a_rehearsal_refuses_what_the_form_refuses(tmp_path):
    done = rehearse("--game yanik --format swiss --players 8 --duplicate --seed 1", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "--duplicate: Yanık cannot" in done.stderr


@pytest.mark.parametrize(
    ("more", "reason"), [("--players 1", "from 2 to"), ("--players 5 --partners", "even number")]
)
def test_impossible_fields_are_named(more, reason, capsys):
    with pytest.raises(SystemExit):
        command.main(f"--game yanik --format league --seed 1 {more}".split())
    assert reason in capsys.readouterr().err
