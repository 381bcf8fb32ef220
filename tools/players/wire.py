"""Opening a socket as a browser would."""

from ssl import SSLContext
from typing import Any, NamedTuple

from websockets.asyncio.client import connect
from websockets.typing import Origin


class Ticket(NamedTuple):
    """All that a client is given. Without a session it is a spectator."""

    code: str
    game: str
    session: str = ""

    @property
    def path(self) -> str:
        return f"/ws/table/{self.code}/"


def dial(
    port: int, path: str, session: str = "", tls: SSLContext | None = None, **options: Any
) -> connect:
    secure = "s" if tls else ""
    return connect(
        f"ws{secure}://127.0.0.1:{port}{path}",
        origin=Origin(f"http{secure}://127.0.0.1:{port}"),
        additional_headers={"Cookie": f"sessionid={session}"} if session else {},
        ssl=tls,
        proxy=None,
        compression=None,
        **{"ping_interval": None, "open_timeout": 60, "close_timeout": 1, **options},
    )
