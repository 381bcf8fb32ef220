"""The cache and the broker against a Redis that speaks only TLS."""

import pytest

from tests.stack import inside
from tools.stack import servers
from tools.stack.process import Process, free_port

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def site_with(stack, process_with):
    """Makes a process whose REDIS_URL ends in `query`."""
    (home := stack.directory / "tls").mkdir()
    servers.certify(home)
    port = free_port()
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    files = "--tls-cert-file fullchain.pem --tls-key-file privkey.pem"
    command = [servers.program("redis-server"), *options.split(), *files.split(), "--save", ""]
    stack.start(Process("tls", command, home / "log", ready="Ready to accept", port=port, cwd=home))

    def make(query):
        url = f"rediss://127.0.0.1:{port}/0{query.format(home=home)}"
        process = process_with(stack.environment | {"REDIS_URL": url})
        return lambda *task: process.submit(*task).result()

    return make


def test_a_certificate_that_nobody_vouches_for_is_refused(site_with):
    site = site_with("")
    assert "CERTIFICATE_VERIFY_FAILED" in site(inside.reach_broker)
    assert site(inside.use_cache) == [True, True, 0, "absent", {}, False, False]


def test_the_url_can_name_the_authority(site_with):
    site = site_with("?ssl_ca_certs={home}/fullchain.pem")
    assert site(inside.reach_broker) == "connected"
    assert site(inside.use_cache) == [True, False, 3, 3, {"a": 3, "b": "çay"}, True, True]
