"""/healthz and /metrics: how the site is doing, for monitors."""

import asyncio
import logging
import secrets
import time
from collections.abc import Iterator

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import Error
from django.db.models import Count, F, Min
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games import catalogue
from games.matches.clock import uptime
from games.matches.models import Match
from kagitoyna.core import trouble
from kagitoyna.core.database import in_thread
from kagitoyna.core.limits import address_of
from kagitoyna.runtime.proxy import parse_address

ANSWER_SECONDS = 3
PROXY_HEADERS = ("X-Forwarded-For", "X-Real-IP", "Forwarded")
# More than a new table needs. A small write often fits in room that the files already have.
TRIAL_BYTES = 32 * 1024
SECONDS_BETWEEN_TRIALS = 2

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """200 when the database can be read and written, and the channel layer and a worker answer."""
    worker, layer = async_to_sync(_who_answers)()
    database = worker is not None and _takes_writes()
    parts = {"database": database, "channel_layer": layer, "worker": bool(worker)}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@never_cache
@require_safe
def metrics_page(request: HttpRequest) -> HttpResponse:
    if not (_comes_from_this_machine(request) or request.user.is_staff):
        return HttpResponseForbidden("For staff and loopback.\n", content_type="text/plain")
    text = generate_latest() + generate_latest(Tables())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


class Tables(Collector):
    """Read from the rows, so every web process tells the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        unended = Match.objects.filter(ended_at=None)
        rows = unended.values_list("game", "status").annotate(Count("pk"))
        counts = {(game, status): count for game, status, count in rows}
        tables = GaugeMetricFamily("kagitoyna_tables", "Unended tables", labels=["game", "status"])
        for game in catalogue.NAMES:
            for status in (Match.Status.RUNNING.value, Match.Status.PAUSED.value):
                tables.add_metric([game, status], counts.get((game, status), 0))
        yield tables
        oldest = unended.aggregate(due=Min("due_at"))["due"]
        overdue = max(time.time() - oldest.timestamp(), 0) if oldest else 0
        yield GaugeMetricFamily("kagitoyna_overdue_seconds", "The latest table's wait", overdue)
        unpaid = Match.objects.filter(paid_revision__lt=F("result_revision")).count()
        yield GaugeMetricFamily("kagitoyna_unpaid_results", "Results not yet paid", unpaid)


def _comes_from_this_machine(request: HttpRequest) -> bool:
    # Behind a proxy that was not declared, everybody seems to come from loopback.
    address = parse_address(address_of(request))
    relayed = any(header in request.headers for header in PROXY_HEADERS)
    return address is not None and address.is_loopback and not relayed


def _takes_writes() -> bool:
    """Anybody may ask, so the trial is rationed. Its row is a session that has expired."""
    if trouble.write_failed_lately():
        return False
    if cache.add("health-trial", True, SECONDS_BETWEEN_TRIALS):
        key, filling = f"trial-{secrets.token_hex(8)}", secrets.token_hex(TRIAL_BYTES // 2)
        try:
            # Committed, because SQLite writes nothing to the disk before that.
            Session.objects.create(
                pk=key, session_data=filling, expire_date=timezone.now()
            ).delete()
        except Error as error:
            logger.error("The database cannot be written: %r", error)
            trouble.remember(trouble.Trouble.UNWRITABLE)
            return False
    return True


async def _who_answers() -> tuple[bool | None, bool]:
    return await asyncio.gather(_worker_answers(), _layer_answers())


async def _worker_answers() -> bool | None:
    """None if the database, where workers leave their pulse, does not answer."""
    try:
        return await asyncio.wait_for(in_thread(uptime.worker_answers), ANSWER_SECONDS)
    except (Error, TimeoutError):
        return None


async def _layer_answers() -> bool:
    try:
        await asyncio.wait_for(get_channel_layer().count_listeners(["health"]), ANSWER_SECONDS)
    except Exception:
        return False
    return True
