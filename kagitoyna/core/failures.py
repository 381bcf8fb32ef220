"""Answers that need neither the database nor the session: bad input, and a database in trouble."""

import logging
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
        return JsonResponse({"refused": reason, "code": code}, status=status)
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


def bad_input(request: HttpRequest, reason: str) -> HttpResponse:
    return _answer(request, "400.html", reason, 400)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it could not save for a bad request."""
    return explain(request, exception) or _answer(request, "400.html", "", 400)


def server_error(request: HttpRequest) -> HttpResponse:
    """What fails outside a view comes here: a session's saving, or the page of another error."""
    return explain(request, sys.exception()) or defaults.server_error(request)


def _answer(request: HttpRequest, template: str, reason: str, status: int) -> HttpResponse:
    if reason and request.headers.get("HX-Request"):
        response = HttpResponse(reason, content_type="text/plain; charset=utf-8", status=status)
    else:
        page = render_to_string(template, {"reason": reason, "again": _way_back(request)})
        response = HttpResponse(page, status=status)
    add_never_cache_headers(response)
    return response


def _way_back(request: HttpRequest) -> str:
    """The same address again, or for a POST the page with its form."""
    if request.method != "POST":
        return ""
    back = request.headers.get("Referer", "")
    with suppress(DisallowedHost):
        if url_has_allowed_host_and_scheme(back, {request.get_host()}):
            return back
    return "/"
