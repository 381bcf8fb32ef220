from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from kagitoyna.core import failures, presses
from kagitoyna.core.errors import Refused

STOCK_REASONS = {
    400: gettext_lazy("The request was not understood. Nothing was changed."),
    403: gettext_lazy("The page had gone stale. Reload it and try again."),
    404: gettext_lazy("That is no longer there. Nothing was changed."),
    405: gettext_lazy("This address cannot be opened in that way. Use the button on its page."),
    500: gettext_lazy("Something failed on our side. Try again."),
}


def chosen_language(cookies: dict[str, str]) -> str:
    """Turkish until the visitor picks English: many Turkish players' phones are set to English."""
    chosen = cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
    return chosen if chosen in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.LANGUAGE_CODE = chosen_language(request.COOKIES)
        translation.activate(request.LANGUAGE_CODE)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal where it was made: as JSON, as a toast, back on its page, or as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refused):
            return failures.explain(request, error)
        reason, status = str(error), error.status
        return (
            failures.for_script(request, reason, status, error.code)
            or _turned_back(request, reason)
            or _page(request, reason, status)
        )

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Django's own refusals are whole pages or blank, and none is where the press was made."""
        status, is_post = response.status_code, request.method == "POST"
        if (
            is_post
            and status == 302
            and response["Location"] == _login_then(request.get_full_path())
        ):
            return _ask_to_log_in(request) or response
        if status not in STOCK_REASONS or not response["Content-Type"].startswith("text/html"):
            return response
        reason = str(STOCK_REASONS[status])
        if status == 405:
            said = failures.for_script(request, reason, 405, "refused") or _page(
                request, reason, 405
            )
            said["Allow"] = response["Allow"]
            return said
        if is_post and (words := failures.for_script(request, reason, status, "refused")):
            return words
        # A program is left its status.
        if status == 404 and presses.FIELD in request.POST:
            return _turned_back(request, reason) or response
        return response


def _turned_back(request: HttpRequest, reason: str) -> HttpResponse | None:
    if back := failures.page_of_form(request):
        messages.error(request, reason)
        return presses.TurnedBack(back)
    return None


def _page(request: HttpRequest, reason: str, status: int) -> HttpResponse:
    return render(request, "refused.html", {"reason": reason}, status=status)


def _login_then(address: str) -> str:
    return redirect_to_login(address).url


def _ask_to_log_in(request: HttpRequest) -> HttpResponse | None:
    """Logging in leads back to the form's page, since the form's own address may have none."""
    if said := failures.for_script(request, _("Log in to do that."), 403, "forbidden"):
        return said
    back = failures.page_of_form(request)
    return presses.TurnedBack(_login_then(back)) if back else None
