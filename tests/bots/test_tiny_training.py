"""Every shipped weight comes from one seeded command. These are their tiny forms."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from games import bots

pytestmark = pytest.mark.long

COMMANDS = {
    "batak/search/policy.npz": ["games.bots.batak.training"],
    "yanik/usta/weights.npz": ["games.bots.yanik.training"],
    **{
        f"batak_{name}/policy.npz": ["games.bots.batak.relatives.training", f"batak-{name}"]
        for name in ("esli", "gommeli", "kozmaca")
    },
}
BOTS = Path(bots.__file__).parent


def test_no_weights_lack_a_command():
    assert {str(path.relative_to(BOTS)) for path in BOTS.rglob("*.npz")} == set(COMMANDS)


@pytest.mark.parametrize("shipped", COMMANDS)
def test_a_seed_gives_the_same_weights_again_in_the_shipped_form(shipped, tmp_path, monkeypatch):
    def train(seed):
        out = tmp_path / "weights.npz"
        arguments = [*COMMANDS[shipped], "--tiny", "--seed", str(seed), "--out", str(out)]
        monkeypatch.setattr(sys, "argv", arguments)
        runpy.run_module(arguments[0], run_name="__main__")
        return out.read_bytes()

    assert train(1) == train(1) != train(2)
    with np.load(tmp_path / "weights.npz") as made, np.load(BOTS / shipped) as whole:
        assert {name: made[name].shape for name in made} == {k: whole[k].shape for k in whole}
        assert all(np.isfinite(made[name]).all() for name in made)
