"""Django's pages under ASGI. A request waits in its lane, and then runs whole on one thread."""

import asyncio
from functools import lru_cache
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import Resolver404, resolve, set_script_prefix

from kagitoyna.core import lanes
from kagitoyna.core.bad_input import Request
from kagitoyna.core.lanes import Busy, Lane
from kagitoyna.runtime.busy import busy_response

Scope = dict[str, Any]

# By a route's name, or else its namespace. A picture is slow, and all others are plain pages.
LANES = {
    "matches": lanes.SEATS,
    "matches:act": lanes.POSTED_MOVES,
    "tournaments:seat": lanes.SEATS,
    "tournaments:seed": lanes.SEATS,
    "replays:hint": lanes.HINTS,
    "replays:retry": lanes.HINTS,
    "qr": lanes.SLOW,
    "healthz": lanes.CHECKS,
    "metrics": lanes.CHECKS,
    "replays": lanes.SLOW,
    "admin": lanes.SLOW,
    "accounts:export": lanes.SLOW,
    "clubs:season_file": lanes.SLOW,
    "tournaments:download": lanes.SLOW,
    "tournaments:slips": lanes.SLOW,
    "tournaments:add_list": lanes.SLOW,
}
# These hash a password, send mail or erase an account, but only when their form is sent.
LANES_OF_POSTS = {
    "account_login": lanes.PASSWORDS,
    "account_signup": lanes.PASSWORDS,
    "account_change_password": lanes.PASSWORDS,
    "account_reset_password_from_key": lanes.PASSWORDS,
    "admin:login": lanes.PASSWORDS,
    "clubs:import": lanes.SLOW,
    "clubs:entrants": lanes.SLOW,
    "clubs:close": lanes.SLOW,
    "account_reset_password": lanes.SLOW,
    "accounts:email": lanes.SLOW,
    "accounts:delete": lanes.SLOW,
}


class Pages(ASGIHandler):
    """The stock handler starts a thread for each request, and crosses to it for each middleware."""

    request_class = Request

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        job = asyncio.create_task(lane_of(scope).run(self._respond, scope, body))
        # All that can come now is the news that the browser has gone.
        gone = asyncio.create_task(receive())
        gone.add_done_callback(lambda _: job.cancel())
        try:
            response = await job
        except Busy:
            response = busy_response(scope, body)
        except asyncio.CancelledError:
            if gone.done():
                return
            raise
        finally:
            gone.cancel()
        await self.send_response(response, send)

    def _respond(self, scope: Scope, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, refusal = self.create_request(scope, body)
            response = self.get_response(request) if request else refusal
            assert response is not None
            # Here, so that Django tidies this thread's connection. No view streams its answer.
            response.close()
        return response


def lane_of(scope: Scope) -> Lane:
    lane = _lane_at(scope["path"], scope["method"] == "POST")
    # A page that has no socket asks for its table at the address of moves.
    return lanes.SEATS if lane is lanes.POSTED_MOVES and scope["query_string"] == b"sync" else lane


@lru_cache(maxsize=1024)
def _lane_at(path: str, is_post: bool) -> Lane:
    try:
        route = resolve(path)
    except Resolver404:
        return lanes.PAGES
    if is_post and route.view_name in LANES_OF_POSTS:
        return LANES_OF_POSTS[route.view_name]
    if path.endswith(".png"):
        return lanes.SLOW
    return LANES.get(route.view_name) or LANES.get(route.namespace, lanes.PAGES)
