"""What is refused or dropped before a view sees it.

A NUL in a field is left to the field's form, which says so beside it and keeps what was typed.
"""

import codecs
import re
from collections.abc import Callable
from typing import IO, Any, TypeVar

from django.core.exceptions import SuspiciousOperation
from django.core.handlers.asgi import ASGIRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.translation import gettext as _

from kagitoyna.core.failures import bad_input
from kagitoyna.core.storable import is_storable

URLENCODED, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
UNREADABLE = "unreadable"
# As in deploy/nginx.conf.
MOST_UPLOAD_BYTES = 4 * 1024 * 1024
# These give one character for a byte. Python has others that give lone surrogates, or no text.
_SINGLE_BYTE = re.compile(r"ascii|iso8859-\d+|cp125\d")

View = TypeVar("View", bound=Callable[..., HttpResponse])


def takes_a_file(view: View) -> View:
    """Marks a view whose form may be larger than other requests, by the file in it."""
    view.takes_a_file = True  # type: ignore[attr-defined]
    return view


class Request(ASGIRequest):
    """The stock request fails on some content types while it is made, before any middleware."""

    def __init__(self, scope: dict[str, Any], body_file: IO[bytes]) -> None:
        try:
            super().__init__(scope, body_file)
        except (ValueError, LookupError, TypeError, SuspiciousOperation):
            others = [header for header in scope["headers"] if header[0] != b"content-type"]
            headers = [*others, (b"content-type", UNREADABLE.encode())]
            self._encoding = None
            super().__init__(scope | {"headers": headers}, body_file)


class BadInputMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # Dropped, not refused: the browser would send it again with every request.
        request.COOKIES = {
            name: value for name, value in request.COOKIES.items() if is_storable(name + value)
        }
        if reason := _fault_of(request):
            return bad_input(request, reason)
        if request.content_type == MULTIPART and not _is_upload(request):
            # Kept, or checking the CSRF token would use up the body of a view that wants JSON.
            request.body  # noqa: B018
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *route: Any) -> None:
        if not is_storable(request.path):
            raise Http404


def _is_upload(request: HttpRequest) -> bool:
    route, size = is_valid_path(request.path_info), request.headers.get("Content-Length", "")
    fits = size.isdecimal() and len(size) < 9 and int(size) <= MOST_UPLOAD_BYTES
    return fits and hasattr(getattr(route, "func", None), "takes_a_file")


def _fault_of(request: HttpRequest) -> str:
    if request.content_type == UNREADABLE:
        return _("The request's Content-Type cannot be read. Nothing was changed.")
    if request.encoding is None:
        return ""
    charset = codecs.lookup(request.encoding).name
    if request.content_type == MULTIPART and _SINGLE_BYTE.fullmatch(charset):
        return ""
    # A query is in UTF-8 and so is JSON, whatever the header says.
    request.encoding = "utf-8"
    if charset != "utf-8" and request.content_type in (URLENCODED, MULTIPART):
        words = _("A form must be sent in UTF-8, not %(charset)s. Nothing was changed.")
        return words % {"charset": charset}
    return ""
