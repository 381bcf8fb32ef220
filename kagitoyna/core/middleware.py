from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from kagitoyna.core import failures
from kagitoyna.core.errors import Refused


def chosen_language(cookies: dict[str, str]) -> str:
    """Turkish until the visitor picks English: many Turkish players' phones are set to English."""
    chosen = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = chosen_language(request.COOKIES)
        translation.activate(request.LANGUAGE_CODE)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a `Refused` where the person is: as a toast, back on their page, or as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return failures.explain(request, error)
        if response := failures.for_script(request, str(error), error.status, error.code):
            return response
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(error))
            return redirect(back)
        return render(request, "refused.html", {"reason": str(error)}, status=error.status)
