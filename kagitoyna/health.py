"""/healthz: whether the database, the channel layer and a worker answer."""

import asyncio

from channels.layers import get_channel_layer
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.matches import uptime
from kagitoyna.database import in_thread


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    try:
        database, worker = True, await in_thread(uptime.worker_answers)
    except Error:
        database = worker = False
    parts = {"database": database, "channel_layer": await _layer_answers(), "worker": worker}
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


async def _layer_answers() -> bool:
    try:
        async with asyncio.timeout(2):
            await get_channel_layer().group_send("health", {"type": "forward"})
    except Exception:
        return False
    return True
