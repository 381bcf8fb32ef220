"""What a process counts for Prometheus. health.py shows it, with what the rows tell."""

from collections.abc import Iterator
from itertools import accumulate

from django.core.cache import cache
from prometheus_client import Counter, Gauge, Histogram
from prometheus_client.core import HistogramMetricFamily
from prometheus_client.registry import REGISTRY, Collector

SOCKETS = Gauge("kagitoyna_sockets", "Open sockets of this process", ["kind"])
MOVE_SECONDS = Histogram(
    "kagitoyna_move_seconds",
    "From a move's arrival on a socket of this process to the answer that it is committed",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
LANE_SECONDS = Histogram(
    "kagitoyna_lane_wait_seconds",
    "How long work waited for a thread of its lane in this process",
    ["lane"],
    buckets=(0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30),
)
TURNED_AWAY = Counter("kagitoyna_turned_away", "Work that found its lane full", ["lane"])
LOST_PUSHES = Counter("kagitoyna_lost_pushes", "Pushes that this process could not publish")


class Lateness(Collector):
    """A histogram kept in the cache, since workers fill it and web processes show it."""

    KINDS = ("bot", "deal", "timer")
    BOUNDS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

    def observe(self, kind: str, seconds: float) -> None:
        _add(f"late:{kind}:{sum(seconds > bound for bound in self.BOUNDS)}", 1)
        _add(f"late:{kind}:ms", round(max(seconds, 0) * 1000))

    def describe(self) -> list[HistogramMetricFamily]:
        return []

    def collect(self) -> Iterator[HistogramMetricFamily]:
        family = HistogramMetricFamily(
            "kagitoyna_lateness_seconds",
            "How long after it was due a bot moved, a hand was dealt or a clock ran out, site-wide",
            labels=["kind"],
        )
        bounds = [*(str(float(bound)) for bound in self.BOUNDS), "+Inf"]
        for kind in self.KINDS:
            keys = [f"late:{kind}:{place}" for place in [*range(len(bounds)), "ms"]]
            found = cache.get_many(keys)
            *counts, milliseconds = (found.get(key, 0) for key in keys)
            buckets = list(zip(bounds, accumulate(counts), strict=True))
            family.add_metric([kind], buckets, milliseconds / 1000)
        yield family


def _add(key: str, amount: int) -> None:
    try:
        cache.incr(key, amount)
    except ValueError:
        cache.add(key, amount, timeout=None)


LATENESS = Lateness()
REGISTRY.register(LATENESS)
