"""Channels' two layers, made fit for many sockets and for a Redis that comes and goes."""

import asyncio
import contextlib
import logging
import time
from collections.abc import Sequence
from typing import Any

from channels.layers import InMemoryChannelLayer
from channels_redis.pubsub import RedisPubSubChannelLayer, RedisSingleShardConnection
from channels_redis.utils import create_pool
from redis import RedisError
from redis.asyncio.connection import AbstractConnection

RECONNECT_SECONDS = 0.25
PING_SECONDS = 5
PUBLISH_SECONDS = 3

logger = logging.getLogger(__name__)


class MemoryLayer(InMemoryChannelLayer):
    cleaned_at = 0.0

    async def count_listeners(self, groups: Sequence[str]) -> int:
        return sum(group in self.groups for group in groups)

    def _clean_expired(self) -> None:
        # The stock layer walks every socket for each message.
        if time.monotonic() - self.cleaned_at > 5:
            self.cleaned_at = time.monotonic()
            super()._clean_expired()


class RedisLayer(RedisPubSubChannelLayer):
    async def count_listeners(self, groups: Sequence[str]) -> int:
        """How many processes listen to each group, added up. Raises while Redis is down."""
        layer = self._get_layer()
        return await layer._shards[0].count([layer._get_group_channel_name(g) for g in groups])

    def _get_layer(self) -> Any:
        is_new = asyncio.get_running_loop() not in self._layers
        layer = super()._get_layer()
        if is_new:
            layer._shards = [SteadyShard(shard.host, layer) for shard in layer._shards]
        return layer


class SteadyShard(RedisSingleShardConnection):
    """Subscribing never fails: what is wanted is remembered, and asked for on each connection."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._line: AbstractConnection | None = None
        self._outbox: list[tuple[str, bytes]] = []

    async def publish(self, channel: str, message: bytes) -> None:
        """Whatever gathers during one round trip goes together in the next."""
        self._outbox.append((channel, message))
        async with self._lock:
            batch, self._outbox = self._outbox, []
            if batch:
                self._ensure_redis()
                pipeline = self._redis.pipeline(transaction=False)
                for entry in batch:
                    pipeline.publish(*entry)
                async with asyncio.timeout(PUBLISH_SECONDS):
                    await pipeline.execute()

    async def count(self, channels: Sequence[str]) -> int:
        self._ensure_redis()
        return sum(count for _name, count in await self._redis.pubsub_numsub(*channels))

    async def subscribe(self, channel: str) -> None:
        self._ensure_receiver()
        if channel not in self._subscribed_to:
            self._subscribed_to.add(channel)
            await self._tell("SUBSCRIBE", channel)

    async def unsubscribe(self, channel: str) -> None:
        if channel in self._subscribed_to:
            self._subscribed_to.remove(channel)
            await self._tell("UNSUBSCRIBE", channel)

    async def _tell(self, *command: str) -> None:
        if self._line is not None and self._line.is_connected:
            # A failure breaks the line, and the receiver then starts afresh.
            with contextlib.suppress(RedisError, OSError):
                await self._line.send_command(*command)

    async def _do_receiving(self) -> None:
        pool = create_pool(self.host)
        while True:
            line = pool.make_connection()
            try:
                await line.connect()
                self._line = line
                await self._listen(line)
            except Exception as error:
                if self._line is not None:
                    logger.warning("The channel layer lost Redis: %r", error)
            finally:
                self._line = None
                await line.disconnect(nowait=True)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self, line: AbstractConnection) -> None:
        if self._subscribed_to:
            await line.send_command("SUBSCRIBE", *self._subscribed_to)
        pinged = False
        while True:
            reply = await line.read_response(timeout=PING_SECONDS)
            if reply is None:
                if pinged:
                    raise TimeoutError("no answer to a ping")
                await line.send_command("PING")
            elif reply[0] == b"message":
                self._receive_message({"channel": reply[1], "data": reply[2]})
            pinged = reply is None
