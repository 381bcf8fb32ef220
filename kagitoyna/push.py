"""Released names. They live in `kagitoyna.core.push`."""

from kagitoyna.core.push import close_sockets, poke, send, send_to_page, user_group

__all__ = ["close_sockets", "poke", "send", "send_to_page", "user_group"]
