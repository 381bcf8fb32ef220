"""`serve --lan`: a laptop serves the phones in its room, with no internet."""

import io
import ipaddress
import socket
import time
from typing import TextIO

import psutil
import segno
from django.conf import settings
from django.core.management import CommandError

from kagitoyna.runtime import workers

EVERY_ADDRESS = "0.0.0.0"
LOOK_SECONDS = 2
# The interfaces of containers, virtual machines and VPNs, which no phone in the room is on.
VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vbox", "lxc", "lxd", "podman", "cni")
TUNNELS = ("tun", "utun", "tap", "wg", "tailscale", "zt", "ppp")
WIRELESS = ("wl", "ap", "en0")


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses. The one that phones most likely reach is first."""
    states = psutil.net_if_stats()
    found = [
        (name, ipaddress.IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and (name not in states or states[name].isup)
    ]
    found.sort(
        key=lambda pair: (
            pair[0].startswith(VIRTUAL + TUNNELS),
            pair[1].is_link_local,
            not pair[0].startswith(WIRELESS),
        )
    )
    return list(dict.fromkeys(str(address) for _name, address in found if not address.is_loopback))


class Lan:
    """Follows the machine's addresses, since a hotspot is often switched on after the site."""

    def __init__(self, host: str, port: int, out: TextIO) -> None:
        if settings.SECURE_SSL_REDIRECT:
            raise CommandError("--lan serves plain HTTP, so it needs KAGITOYNA_HTTPS=0")
        if host == "localhost" or host.startswith("127."):
            raise CommandError(f"--lan: no phone can reach {host}, so leave --host out")
        self.host, self.port, self.out = host, port, out
        name = socket.gethostname().lower().removesuffix(".local")
        self.always_allowed = [*settings.ALLOWED_HOSTS, name, f"{name}.local", EVERY_ADDRESS]
        self.addresses: list[str] = []
        self.look()

    def look(self) -> bool:
        """Takes up the addresses of now, and returns whether they are new."""
        before = self.addresses
        self.addresses = [each for each in own_addresses() if self.host in (each, EVERY_ADDRESS)]
        settings.ALLOWED_HOSTS = self.always_allowed + self.addresses
        settings.LAN_ADDRESS = self.addresses[0] if self.addresses else ""
        return self.addresses != before

    def follow(self) -> None:
        self.announce()
        workers.in_background("lan", self._keep_looking)

    def announce(self) -> None:
        links = [f"http://{address}:{self.port}/" for address in self.addresses]
        if links:
            self.out.write(f"\n{self._qr(links[0])}\nPhones on this network open {links[0]}\n")
        else:
            self.out.write("This machine is on no network yet. Join a Wi-Fi or start a hotspot.\n")
        if links[1:]:
            self.out.write(f"If they cannot reach it, try {' or '.join(links[1:])}\n")
        self.out.flush()

    def _keep_looking(self) -> None:
        while True:
            time.sleep(LOOK_SECONDS)
            if self.look():
                self.announce()

    def _qr(self, link: str) -> str:
        has_blocks = "utf" in (self.out.encoding or "utf-8").lower()
        segno.make_qr(link).terminal(drawn := io.StringIO(), compact=has_blocks)
        # White on black whatever the terminal's own colours are, or the code would be a negative.
        line = "\033[97;40m{}\033[0m\n" if has_blocks and self.out.isatty() else "{}\n"
        return "".join(map(line.format, drawn.getvalue().splitlines()))
