"""Gömmeli Batak on the yazboz for real cards."""

from games.rules.batak_gommeli.paper import PAPER
from games.tables.batak.paper import ContractLayout

LAYOUT = ContractLayout(PAPER)
