"""Where django-allauth is told of this site's names, limits and words."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import guesses, names
from accounts.models import User
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit, address_of

logger = logging.getLogger(__name__)

LOGINS = Limit("logins", 1500, 300)
_WRONG_PASSWORD = _("That is not your password.")
_WEAK_PASSWORD = {
    "password_too_short": _("A password needs at least 8 characters."),
    "password_too_common": _("That password is too common."),
    "password_entirely_numeric": _("A password cannot be digits alone."),
    "password_too_similar": _("That password is too like your name or e-mail address."),
}


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("The name or the password is wrong."),
        "email_password_mismatch": _("The e-mail address or the password is wrong."),
        "enter_current_password": _WRONG_PASSWORD,
        "incorrect_password": _WRONG_PASSWORD,
        "email_taken": _("Another account has this e-mail address."),
        "too_many_login_attempts": _("Too many wrong passwords. Try again in five minutes."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        User.objects.check_name(username)
        return names.tidy(username)

    def clean_password(self, password: str, user: User | None = None) -> str:
        try:
            return super().clean_password(password, user)
        except ValidationError as weak:
            raise ValidationError(_WEAK_PASSWORD[str(weak.error_list[0].code)]) from None

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Every password that a form takes is checked here."""
        address = address_of(request)
        LOGINS.spend(address)
        check = partial(super().authenticate, request, **credentials)
        try:
            return guesses.counted(credentials["username"], address, check)
        except guesses.TooManyGuesses:
            raise self.validation_error("too_many_login_attempts") from None

    def is_safe_url(self, url: str) -> bool:
        # The stock check raises on an address that cannot be parsed, such as "http://[".
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def get_client_ip(self, request: HttpRequest) -> str:
        return address_of(request)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("accounts:settings")

    def respond_user_inactive(self, request: HttpRequest, user: User) -> NoReturn:
        raise Forbidden(_("This account is closed."))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with sending_mail():
            super().send_mail(template_prefix, email, context)


@contextmanager
def sending_mail() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.error("A mail could not be sent: %r", error)
        raise Refused(_("The site could not send the e-mail. Try again later.")) from error
