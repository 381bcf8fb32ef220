"""The answer to a request that found its lane full. It reads neither database nor session."""

from typing import IO, Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.http import HttpResponse
from django.http.cookie import parse_cookie
from django.utils import translation

from kagitoyna.core import failures
from kagitoyna.core.middleware import chosen_language

FORM = "application/x-www-form-urlencoded"
MOST_FORM_BYTES = 16 * 1024


def busy_response(scope: dict[str, Any], body: IO[bytes]) -> HttpResponse:
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    is_read = scope["method"] in ("GET", "HEAD")
    with body, translation.override(chosen_language(parse_cookie(asked.get("cookie", "")))):
        fields = None if is_read else _own_form(asked, body)
        return failures.busy(is_script="hx-request" in asked, is_read=is_read, fields=fields)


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
