"""A released name. It lives in `tournaments.running.progress`."""

from tournaments.running.progress import advance

__all__ = ["advance"]
