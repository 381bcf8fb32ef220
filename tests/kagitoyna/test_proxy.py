import pytest
from asgiref.sync import async_to_sync

from kagitoyna.runtime.proxy import BehindProxies


def seen_behind(peer, forwarded, kind="http"):
    seen = {}

    async def inner(scope, receive, send):
        seen.update(scope)

    headers = [(b"x-forwarded-for", forwarded), (b"x-forwarded-proto", b"https")]
    scope = {"type": kind, "client": [peer, 1], "scheme": "http", "headers": headers}
    async_to_sync(BehindProxies(inner).__call__)(scope, None, None)
    return seen["client"][0], seen["scheme"]


def test_no_header_is_believed_unless_a_proxy_is_declared():
    assert seen_behind("127.0.0.1", b"203.0.113.9") == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("peer", "forwarded", "seen"),
    [
        ("127.0.0.1", b"203.0.113.9", ("203.0.113.9", "https")),
        ("127.0.0.1", b"127.0.0.1, 203.0.113.9", ("203.0.113.9", "https")),
        ("127.0.0.1", b"198.51.100.1, 203.0.113.9, 10.1.2.3", ("203.0.113.9", "https")),
        ("::ffff:127.0.0.1", b"2001:DB8::1", ("2001:db8::1", "https")),
        ("127.0.0.1", b"\xff\x00", ("127.0.0.1", "https")),
        ("198.51.100.1", b"203.0.113.9", ("198.51.100.1", "http")),
    ],
)
def test_the_client_is_the_last_address_that_is_not_a_proxy(settings, peer, forwarded, seen):
    settings.PROXIES = ["127.0.0.1", "10.0.0.0/8"]
    assert seen_behind(peer, forwarded) == seen


def test_a_socket_gets_the_client_too(settings):
    settings.PROXIES = ["127.0.0.1"]
    assert seen_behind("127.0.0.1", b"203.0.113.9", "websocket") == ("203.0.113.9", "wss")
