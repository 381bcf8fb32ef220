"""Yanık (Y1 to Y16)."""
