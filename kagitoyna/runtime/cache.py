"""The cache in production. It holds nothing lasting, so the site goes on without it."""

import logging
import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

REST_SECONDS = 2

logger = logging.getLogger(__name__)


class ForgivingClient:
    def __init__(self, backend: BaseCache) -> None:
        self.backend = backend
        self.resting_until = 0.0

    def call(self, method: str, when_down: Any, *args: Any, **options: Any) -> Any:
        # After a failure nobody else waits out the timeout for a while.
        if time.monotonic() >= self.resting_until:
            try:
                return getattr(self.backend, method)(*args, **options)
            except RedisError as error:
                logger.warning("The cache does not answer: %r", error)
                self.resting_until = time.monotonic() + REST_SECONDS
        return when_down


# Under ASGI Django makes a backend for each request, and each would open its own connection.
_clients: dict[str, ForgivingClient] = {}


class ForgivingRedisCache(BaseCache):
    """While Redis is down, each call answers as it would for a key that is not there."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.client = _clients.setdefault(location, ForgivingClient(RedisCache(location, params)))

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self.client.call("get", default, key, default, version)

    def get_many(self, *args: Any, **options: Any) -> Any:
        return self.client.call("get_many", {}, *args, **options)

    def add(self, *args: Any, **options: Any) -> Any:
        return self.client.call("add", True, *args, **options)

    def set(self, *args: Any, **options: Any) -> Any:
        return self.client.call("set", None, *args, **options)

    def incr(self, *args: Any, **options: Any) -> Any:
        return self.client.call("incr", 0, *args, **options)

    def touch(self, *args: Any, **options: Any) -> Any:
        return self.client.call("touch", False, *args, **options)

    def delete(self, *args: Any, **options: Any) -> Any:
        return self.client.call("delete", False, *args, **options)

    def clear(self) -> Any:
        return self.client.call("clear", False)
