"""The socket of a player who waits for a round. It becomes their table's when that starts."""

import asyncio
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.matches.socket import TableSocket
from kagitoyna.core.errors import Refused


class SeatSocket(TableSocket):
    def admit(self) -> list[str] | None:
        """Waiting shows nothing. Who may see the table is decided when there is one."""
        self.address_of_table = reverse("matches:table", kwargs=self.scope["url_route"]["kwargs"])
        self.beginning, self.has_begun = asyncio.Lock(), False
        return [] if self.player else None

    async def opened(self) -> None:
        await self.begin()

    async def forward(self, message: dict[str, Any]) -> None:
        frame = message["frame"]
        if isinstance(frame, dict) and frame.get("goto") == self.address_of_table:
            asyncio.get_running_loop().call_later(frame.get("after", 0), self.aside, "begin")
        else:
            await super().forward(message)

    async def begin(self, message: dict[str, Any] | None = None) -> None:
        async with self.beginning:
            groups = None if self.has_begun else await self.lane.run(super().admit)
            if groups and self.is_open:
                self.has_begun = True
                await self.listen_to(groups)
                if self.is_open:
                    await super().opened()

    async def heard(self, message: dict[str, Any]) -> None:
        if not self.has_begun:
            raise Refused(_("This table has not started yet."))
        await super().heard(message)
