"""Answers that need neither the database nor the session: to bad input, overload and outages."""

import logging
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import defaults

from kagitoyna.core import trouble
from kagitoyna.core.trouble import Trouble

T = TypeVar("T")

RETRY_SECONDS = 15
BUSY_SECONDS = (2, 6)
BUSY_HEADERS = {
    # Tells scripts that nothing was done, so that they may send even a POST again.
    "X-Busy": "1",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
}
REASONS = {
    Trouble.FULL: gettext_lazy("The site's disk is full, so nothing can be saved just now."),
    Trouble.UNWRITABLE: gettext_lazy("The site cannot write to its database just now."),
    Trouble.DOWN: gettext_lazy("The site cannot reach its database just now."),
}

logger = logging.getLogger(__name__)


def speaks_json(view: Callable[..., T]) -> Callable[..., T]:
    """Marks a view whose callers are programs: whatever refuses them does so in JSON."""
    view.speaks_json = True  # type: ignore[attr-defined]
    return view


def for_script(request: HttpRequest, reason: str, status: int, code: str) -> HttpResponse | None:
    """A refusal with no page around it. None if it is a page that was asked for."""
    if request.resolver_match and hasattr(request.resolver_match.func, "speaks_json"):
        answer = {"refused": reason, "code": code}
        return JsonResponse(answer, status=status, json_dumps_params={"ensure_ascii": False})
    if request.headers.get("HX-Request"):
        return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    return None


def explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """None if `error` is neither the database's trouble nor a text that it refused."""
    if trouble.is_about_a_nul(error):
        return bad_input(request, _("The request holds a NUL character. Nothing was changed."))
    if (found := trouble.behind(error)) is None:
        return None
    logger.error("The database is %s: %r", found, error)
    trouble.remember(found)
    response = _answer(request, "pages/unavailable.html", str(REASONS[found]), 503)
    response["Retry-After"] = RETRY_SECONDS
    return response


def busy(
    *, is_script: bool, is_read: bool = False, fields: list[tuple[str, str]] | None = None
) -> HttpResponse:
    """An answer that asks again by itself. `fields` are those of the form to send again."""
    seconds = random.randint(*BUSY_SECONDS)
    response = HttpResponse(status=503, headers={**BUSY_HEADERS, "Retry-After": seconds})
    if is_script:
        response["Content-Type"] = "text/plain; charset=utf-8"
        response.content = _("The site is very busy just now. Trying again…")
        return response
    if is_read:
        response["Refresh"] = seconds
    context = {"seconds": seconds, "is_read": is_read, "fields": fields}
    response.content = render_to_string("pages/busy.html", context)
    return response


def bad_input(request: HttpRequest, reason: str) -> HttpResponse:
    return _answer(request, "400.html", reason, 400)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it could not save for a bad request."""
    return explain(request, exception) or _answer(request, "400.html", "", 400)


def server_error(request: HttpRequest) -> HttpResponse:
    """What fails outside a view comes here: a session's saving, or the page of another error."""
    return explain(request, sys.exception()) or defaults.server_error(request)


def _answer(request: HttpRequest, template: str, reason: str, status: int) -> HttpResponse:
    code = "unavailable" if status == 503 else "refused"
    response = for_script(request, reason, status, code) if reason else None
    if response is None:
        again = (page_of_form(request) or "/") if request.method == "POST" else ""
        page = render_to_string(template, {"reason": reason, "again": again})
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response


def page_of_form(request: HttpRequest) -> str:
    """Where a POST was made, if that is known and on this site."""
    back = request.headers.get("Referer", "")
    with suppress(DisallowedHost):
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            return back
    return ""
