"""The baseline: a stock consumer that relays each message to its group, on the site's layer."""

from typing import Any

import django
from channels.generic.websocket import AsyncWebsocketConsumer


class Relay(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.groups = ["relay." + self.scope["path"].strip("/")]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.groups[0], {"type": "relay", "text": text_data})

    async def relay(self, message: dict[str, Any]) -> None:
        await self.send(message["text"])


django.setup()
application = Relay.as_asgi()
