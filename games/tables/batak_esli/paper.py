"""Eşli Batak on the yazboz for real cards."""

from games.rules.batak_esli.paper import PAPER
from games.tables.batak.paper import ContractLayout

LAYOUT = ContractLayout(PAPER)
