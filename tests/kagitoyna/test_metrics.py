import json
import logging
import sys

import pytest
from prometheus_client.parser import text_string_to_metric_families

from games.matches.clock import uptime
from kagitoyna.core.metrics import LATENESS
from kagitoyna.runtime.logs import JsonFormatter
from tests.tables import account, play_out, table

pytestmark = pytest.mark.django_db


def sample(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return next(s.value for s in samples if (s.name, s.labels) == (name, labels))


@pytest.mark.parametrize(
    "origin", [{"REMOTE_ADDR": "203.0.113.9"}, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}]
)
def test_from_outside_metrics_are_for_staff(client, origin):
    assert client.get("/metrics", **origin).status_code == 403
    client.force_login(account("Oyuncu"))
    assert client.get("/metrics", **origin).status_code == 403
    client.force_login(account("Hakem", is_staff=True))
    assert client.get("/metrics", **origin).status_code == 200


def test_tables_and_the_bots_moves_are_counted(client):
    match = table(account("Güney"))
    assert sample(client, "kagitoyna_tables", game="batak", status="running") == 1
    play_out(match)
    assert sample(client, "kagitoyna_tables", game="batak", status="running") == 0
    by_bots = match.moves.filter(by="bot").count()
    assert sample(client, "kagitoyna_lateness_seconds_count", kind="bot") == by_bots > 0


def test_lateness_falls_in_its_bucket(client):
    for seconds in (-0.01, 0.5, 0.7, 99):
        LATENESS.observe("timer", seconds)
    buckets = [
        sample(client, "kagitoyna_lateness_seconds_bucket", kind="timer", le=bound)
        for bound in ("0.025", "0.5", "1.0", "30.0", "+Inf")
    ]
    assert buckets == [1, 2, 3, 3, 4]
    assert sample(client, "kagitoyna_lateness_seconds_sum", kind="timer") == 100.2


@pytest.mark.django_db(transaction=True)
def test_health_names_the_part_that_does_not_answer(client):
    answer = client.get("/healthz")
    assert answer.status_code == 503
    assert answer.json() == {"database": True, "channel_layer": True, "worker": False}
    uptime.beat(uptime.SWEEP)
    assert client.get("/healthz").status_code == 200


def test_a_log_record_is_one_line_of_json():
    try:
        raise ValueError("why")
    except ValueError:
        fields = {"msg": "a\n%s", "args": ("\ud800",), "exc_info": sys.exc_info(), "role": "web"}
    line = JsonFormatter().format(logging.makeLogRecord(fields))
    entry = json.loads(line.encode())
    assert "\n" not in line
    assert (entry["message"], entry["role"]) == ("a\n\ud800", "web")
    assert entry["exception"].endswith("ValueError: why")
