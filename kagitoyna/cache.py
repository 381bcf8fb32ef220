"""The cache in production. It holds only counters, so the site goes on without it."""

import logging
import time
from functools import cached_property
from typing import Any

from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError

REST_SECONDS = 2
# What each call answers while Redis is down: what it would for a key that is not there.
_WHEN_DOWN: dict[str, Any] = {"add": True, "get_many": {}, "incr": 0}

logger = logging.getLogger(__name__)


class ForgivingClient:
    def __init__(self, client: RedisCacheClient) -> None:
        self.client = client
        self.resting_until = 0.0

    def __getattr__(self, name: str) -> Any:
        def call(*args: Any) -> Any:
            # After a failure nobody else waits out the timeout for a while.
            if time.monotonic() >= self.resting_until:
                try:
                    return getattr(self.client, name)(*args)
                except RedisError as error:
                    logger.warning("The cache does not answer: %r", error)
                    self.resting_until = time.monotonic() + REST_SECONDS
            return args[1] if name == "get" else _WHEN_DOWN.get(name, False)

        return call


# Under ASGI Django makes a backend for each request, and each would open its own connection.
_clients: dict[tuple[str, ...], ForgivingClient] = {}


class ForgivingRedisCache(RedisCache):
    _servers: list[str]
    _options: dict[str, Any]

    @cached_property
    def _cache(self) -> ForgivingClient:
        client = ForgivingClient(RedisCacheClient(self._servers, **self._options))
        return _clients.setdefault(tuple(self._servers), client)
