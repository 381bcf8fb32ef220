"""daphne's end of a socket, with a bound on what it keeps for a peer in either direction."""

import socket
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

# Beyond the kernel's buffer, and the 64 KB at which Twisted asks for a pause.
MOST_UNSENT_BYTES = 128 * 1024
KERNEL_BUFFER_BYTES = 64 * 1024
MOST_UNREAD_BYTES = 512 * 1024


class BoundedSocket(WebSocketProtocol):
    """A peer that is cut off loses nothing: on reconnecting it is sent the whole table."""

    is_congested = False
    unsent = unread = 0

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.getHandle().setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES
        )
        # The HTTP channel that this socket grew out of is still registered.
        self.unregisterProducer()
        self.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self.is_congested = True

    def resumeProducing(self) -> None:
        self.is_congested, self.unsent = False, 0

    def stopProducing(self) -> None:
        pass

    def sendData(self, data: bytes, *args: Any, **options: Any) -> None:
        self.unsent += len(data) * self.is_congested
        if self.unsent > MOST_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().sendData(data, *args, **options)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        # An empty message takes memory too.
        self.unread = len(payload) + 256 + (0 if self.application_queue.empty() else self.unread)
        if self.unread > MOST_UNREAD_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onMessage(payload, isBinary)

    def handle_reply(self, message: dict[str, Any]) -> None:
        # The application hears of a closing only after it has begun.
        if self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)
