"""The bots of Koz Maça. docs/bots-batak-family.md says how they think."""

from games.bots.batak.reasons import REASONS
from games.bots.batak.relatives.bots import Relative
from games.bots.batak_kozmaca import orta
from games.rules.batak_kozmaca.game import RULES

__all__ = ["REASONS", "advise", "choose", "is_warm", "judge", "warm_up"]

BOTS = Relative(RULES, orta.VALUES, orta.choose)
choose, advise, judge = BOTS.choose, BOTS.advise, BOTS.judge
warm_up, is_warm = BOTS.warm_up, BOTS.is_warm
