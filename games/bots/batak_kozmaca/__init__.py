"""The bots of Koz Maça. docs/bots-batak-family.md says how they think."""

from pathlib import Path

from games.bots.batak.relatives.bots import Relative
from games.bots.batak_kozmaca import orta
from games.bots.batak_kozmaca.reasons import REASONS, purpose
from games.rules.batak_kozmaca.game import RULES

__all__ = ["REASONS", "advise", "choose", "is_warm", "judge", "warm_up"]

BOTS = Relative(RULES, orta.VALUES, orta.choose, purpose, Path(__file__).with_name("policy.npz"))
choose, advise, judge = BOTS.choose, BOTS.advise, BOTS.judge
warm_up, is_warm = BOTS.warm_up, BOTS.is_warm
