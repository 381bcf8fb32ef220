"""Eşli Batak (E1 to E4)."""
