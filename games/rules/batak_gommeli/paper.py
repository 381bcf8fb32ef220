"""Gömmeli Batak with real cards."""

from games.rules.batak.paper import ContractPaper
from games.rules.batak_gommeli.game import RULES

PAPER = ContractPaper(RULES)
