"""Derece: how well an account plays each game. docs/ratings.md has the method."""
