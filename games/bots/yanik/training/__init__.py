"""Fits the network of `usta` by play: `python -m games.bots.yanik.training`."""
