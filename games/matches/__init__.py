"""The live match: its one write path, its socket, its tasks and its payouts."""
