"""Eşli Batak with real cards: the tricks are by side."""

from games.rules.batak.paper import ContractPaper
from games.rules.batak_esli.game import RULES

PAPER = ContractPaper(RULES)
