"""The site behind deploy/pgbouncer.ini, pooled by transaction."""

import psycopg
import pytest

from tests.stack import visitor

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def web(stack):
    stack.start_pgbouncer("transaction")
    stack.start_site(webs=1, slow_workers=0)
    with visitor.browser(stack.web_ports[0]) as client:
        yield client


def test_a_hand_is_played_audited_and_backed_up(stack, web, tmp_path):
    assert "data-match-over" in visitor.play_quick_match(web, "batak").text
    assert "Matches checked: 1." in stack.run("audit")
    stack.run("backup", str(tmp_path / "site.gz"))
    assert not any("Traceback" in process.output() for process in stack.named("web", "worker"))
    with psycopg.connect(stack.environment["DATABASE_URL"]) as through:
        assert through.info.port == stack.processes["pgbouncer"].port
        assert through.execute("SHOW lock_timeout").fetchone() == ("30s",)
