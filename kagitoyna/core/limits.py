"""Rate limits, counted in the cache. docs/limits.md lists them."""

import hashlib
import logging
import time
from dataclasses import dataclass

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from kagitoyna.core.errors import TooMany

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    seconds: int

    def spend(self, who: object) -> None:
        """Count one use by `who`, and refuse it if that is one too many."""
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.name}:{hashlib.sha256(str(who).encode()).hexdigest()[:24]}:{window}"
        try:
            used = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except Exception as error:
            # The site stays usable while the cache is down.
            logger.warning("The limit %s was not counted: %r", self.name, error)
            return
        if used > self.count:
            raise TooMany(
                _("That was too many in a short time. Try again in %(seconds)d seconds.")
                % {"seconds": self.seconds - elapsed}
            )


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
