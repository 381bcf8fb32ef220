"""The answer to a request that found its lane full. It reads neither database nor session."""

import random
from typing import IO, Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.http.cookie import parse_cookie
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from kagitoyna.core.middleware import chosen_language

RETRY_SECONDS = (2, 6)
FORM = "application/x-www-form-urlencoded"
MOST_FORM_BYTES = 16 * 1024
HEADERS = {
    # Tells scripts that nothing was done, so that they may send even a POST again.
    "X-Busy": "1",
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; form-action 'self'; frame-ancestors 'self'",
    "X-Content-Type-Options": "nosniff",
}


def busy_response(scope: dict[str, Any], body: IO[bytes]) -> HttpResponse:
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    seconds = random.randint(*RETRY_SECONDS)
    response = HttpResponse(status=503, headers={**HEADERS, "Retry-After": seconds})
    with body, translation.override(chosen_language(parse_cookie(asked.get("cookie", "")))):
        if "hx-request" in asked:
            response["Content-Type"] = "text/plain; charset=utf-8"
            response.content = _("The site is very busy just now. Trying again…")
            return response
        is_read = scope["method"] in ("GET", "HEAD")
        if is_read:
            response["Refresh"] = seconds
        fields = None if is_read else _own_form(asked, body)
        context = {"seconds": seconds, "is_read": is_read, "fields": fields}
        response.content = render_to_string("pages/busy.html", context)
    return response


def _own_form(asked: dict[str, str], body: IO[bytes]) -> list[tuple[str, str]] | None:
    """The fields of a small form from one of our pages, for the browser to send again."""
    sent = body.read(MOST_FORM_BYTES + 1)
    if asked.get("content-type") != FORM or len(sent) > MOST_FORM_BYTES:
        return None
    try:
        if urlsplit(asked.get("origin", "")).netloc != asked.get("host"):
            return None
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return parse_qsl(sent.decode(), keep_blank_values=True, max_num_fields=most)
    except ValueError:
        return None
