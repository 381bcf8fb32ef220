import io
import socket
from types import SimpleNamespace

import pytest
from django.core.management import CommandError

from kagitoyna.runtime import lan


@pytest.fixture
def interfaces(monkeypatch, settings):
    """By name, each one's address. Those called `down` are."""
    settings.ALLOWED_HOSTS, settings.LAN_ADDRESS, named = ["localhost"], "", {"lo": "127.0.0.1"}

    def addresses():
        return {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in named.items()
        }

    monkeypatch.setattr(lan.psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(lan.psutil, "net_if_stats", lambda: {"down": SimpleNamespace(isup=False)})
    return named


def test_the_wifi_comes_before_cables_and_containers(interfaces):
    interfaces.update(docker0="192.0.2.1", eth0="192.0.2.2", wlan0="192.0.2.3", down="192.0.2.4")
    assert lan.own_addresses() == ["192.0.2.3", "192.0.2.2", "192.0.2.1"]


def test_a_network_that_comes_or_changes_later_is_taken_up(interfaces, settings):
    network = lan.Lan(lan.EVERY_ADDRESS, 8000, out := io.StringIO())
    network.announce()
    assert "no network" in out.getvalue() and not network.look()
    for address in ("192.0.2.3", "192.0.2.9"):
        interfaces["wlan0"] = address
        assert network.look() and address == settings.LAN_ADDRESS
    assert [host for host in settings.ALLOWED_HOSTS if "192." in host] == ["192.0.2.9"]


def test_an_address_that_no_phone_can_reach_is_refused(interfaces):
    with pytest.raises(CommandError, match="no phone can reach localhost"):
        lan.Lan("localhost", 8000, io.StringIO())


def test_a_site_that_insists_on_https_says_so(interfaces, settings):
    settings.SECURE_SSL_REDIRECT = True
    with pytest.raises(CommandError, match="KAGITOYNA_HTTPS"):
        lan.Lan(lan.EVERY_ADDRESS, 8000, io.StringIO())
