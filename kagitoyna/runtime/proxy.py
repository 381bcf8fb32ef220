"""The client's own address and scheme, believed only from the proxies in KAGITOYNA_PROXIES.

They are put right in the ASGI scope, so pages, sockets and allauth need know nothing of proxies.
"""

from collections.abc import Awaitable, Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings

Scope = dict[str, Any]


class BehindProxies:
    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self.inner = inner
        self.networks = [ip_network(network) for network in settings.PROXIES]

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        if self.networks and scope.get("client") and self._is_proxy(scope["client"][0]):
            scope = scope | self._forwarded(scope)
        await self.inner(scope, receive, send)

    def _forwarded(self, scope: Scope) -> Scope:
        found: Scope = {}
        # Each proxy appends its peer; what stands left of the first stranger is the client's claim.
        for hop in reversed(_values(scope, b"x-forwarded-for")):
            if (address := parse_address(hop)) is None:
                break
            found["client"] = [str(address), 0]
            if not self._is_proxy(hop):
                break
        if _values(scope, b"x-forwarded-proto")[-1] == "https":
            found["scheme"] = "https" if scope["type"] == "http" else "wss"
        return found

    def _is_proxy(self, text: str) -> bool:
        address = parse_address(text)
        return address is not None and any(address in network for network in self.networks)


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return [value.strip() for value in joined.decode("latin-1").split(",")]
