import numpy as np
import pytest
from numba import njit

from games.bots.yanik.training.fit import OUTPUTS, POINTS, Model
from games.bots.yanik.training.standing import carry_on
from games.bots.yanik.usta.network import weigh_scene, worth
from games.bots.yanik.usta.records import FEATURES, new_desk
from games.bots.yanik.usta.weights import load_network, save_network
from games.rules.yanik.scoring import score
from tests.bots.yanik.positions import met_in_play


def test_burns_reset_the_totals_as_the_rules_do():
    for state in met_in_play()[::5]:
        line = score(state.hand, partners=False)
        assert carry_on(state.hand.carried, line.reached) == line.carry_on


@njit
def answer(network, features, desk):
    weigh_scene(network, features, desk.rows, desk.of_scene)
    return worth(network, features, desk.rows, desk.of_scene, desk.wide, desk.narrow)


def test_the_saved_network_answers_as_the_model_that_learned(tmp_path):
    rng = np.random.default_rng(0)
    features = rng.uniform(0, 9, (32, FEATURES)).astype(np.float32)
    targets = np.repeat(features[:, :1] / 9, OUTPUTS, axis=1)
    model = Model(features, rng)
    for _ in range(150):
        model.learn(features, targets, rate=3e-3, averaging=0.1)
    predicted = model.predict(features)[:, 0]
    assert np.abs(predicted - targets[:, 0]).mean() < 0.05

    save_network(model.network(), tmp_path / "weights.npz")
    network, desk = load_network(tmp_path / "weights.npz"), new_desk()
    played = answer(network, features[0], desk)
    assert played == pytest.approx(POINTS * predicted[0], abs=0.01)
