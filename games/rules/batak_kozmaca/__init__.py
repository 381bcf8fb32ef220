"""Koz Maça (K1, K2)."""
