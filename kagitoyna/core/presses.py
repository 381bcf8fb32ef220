"""Every form is safe to send twice: a repeat of a browser's last press gets that press's answer.

`{% csrf_token %}` gives each form a `press` field, the same for all forms of one page, and
press.js gives it to htmx's posts. A browser is known by its CSRF cookie, which it has before it
has a session. A request without the field, as a program sends, is always carried out.
"""

import time
from collections.abc import Callable
from http.cookies import Morsel
from typing import NamedTuple

from django import template
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

from kagitoyna.core import failures

FIELD = "press"
TOKEN = "csrfmiddlewaretoken"
KEPT_SECONDS = 120
# Then a press is taken to have died with its process.
LONGEST_SECONDS = 20
WAIT_SECONDS = 2

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """In place of Django's. The token begins with a mask that is drawn anew for each page."""
    token, hidden = str(context.get("csrf_token", "")), '<input type="hidden" name="{}" value="{}">'
    return format_html(hidden * 2, TOKEN, token, FIELD, token[:20])


class TurnedBack(HttpResponseRedirect):
    """A refusal's way back to its page. Nothing was done, so the same press may be tried again."""


class Press(NamedTuple):
    page: str
    asked: str
    # None if nothing was done.
    answer: HttpResponse | None
    session: "Morsel[str] | None"


class PressMiddleware:
    """Outside the session and the CSRF check, whose cookies the first press may have replaced."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (request.method == "POST" and browser and request.POST.get(FIELD)):
            return self.get_response(request)
        lock, give_up = f"pressing:{_digest(browser)}", time.monotonic() + WAIT_SECONDS
        while not cache.add(lock, True, LONGEST_SECONDS):
            if time.monotonic() > give_up:
                fields = [(name, value) for name, all_ in request.POST.lists() for value in all_]
                return failures.busy(is_script="HX-Request" in request.headers, fields=fields)
            time.sleep(0.03)
        try:
            return self._once(request, browser)
        finally:
            cache.delete(lock)

    def _once(self, request: HttpRequest, browser: str) -> HttpResponse:
        is_script, page = "HX-Request" in request.headers, _digest(request.POST[FIELD])
        fields = sorted(field for field in request.POST.lists() if field[0] != TOKEN)
        asked = _digest((request.get_full_path(), is_script, fields))
        last: Press | None = cache.get(_key(browser))
        if last and last.answer and last.asked == asked:
            return last.answer
        # A second press makes the browser drop the first one's answer, and a new guest with it.
        session = last.session if last and last.page == page else None
        if session:
            request.COOKIES[session.key] = session.value
        response = self.get_response(request)
        if session:
            response.cookies.setdefault(session.key, session)
        given = response.cookies.get(settings.CSRF_COOKIE_NAME)
        browsers = {browser, given.value if given else browser}
        # A login replaces the CSRF cookie, and its session goes only to whoever sends the password.
        session = response.cookies.get(settings.SESSION_COOKIE_NAME) if len(browsers) == 1 else None
        press = Press(page, asked, response if _is_done(response, is_script) else None, session)
        for each in browsers:
            cache.set(_key(each), press, KEPT_SECONDS)
        return response


def _is_done(response: HttpResponse, is_script: bool) -> bool:
    """A form that did something redirects. One that comes back as a page has errors, or asks."""
    if isinstance(response, HttpResponseRedirect):
        return not isinstance(response, TurnedBack)
    return response.status_code == 204 or (is_script and response.status_code == 200)


def _key(browser: str) -> str:
    return f"press:{_digest(browser)}"


def _digest(value: object) -> str:
    return salted_hmac("presses", ascii(value), algorithm="sha256").hexdigest()[:32]
