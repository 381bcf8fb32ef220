"""The moderators' side: the queue, the page of a case, and the logs."""

from games.disputes.admin import logs, queue

__all__ = ["logs", "queue"]
