"""django-allauth's forms in the site's words, and the forms of the settings page."""

from contextlib import suppress
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField, PasswordField
from django import forms
from django.contrib import messages
from django.core import mail
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import addresses, lifecycle, looks
from accounts.adapter import sending_mail
from accounts.models import User
from accounts.names import MOST_NAME_LENGTH
from accounts.players import player_of
from kagitoyna.core.errors import Refused

MOST_EMAIL_LENGTH = 254
_PASSWORD_HELP = _("At least 8 characters, and hard to guess.")
_NAME_HELP = _("Shown at the table. Turkish letters and spaces are fine.")
_EMAIL = _("E-mail address")
_PASSWORD = _("Password")
_NEW_PASSWORD = {
    "password1": (_("New password"), _PASSWORD_HELP),
    "password2": (_("New password, again"), ""),
}


class WordedForm(forms.Form):
    """`words` gives each field its label and its help."""

    words: dict[str, tuple[Any, Any]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.label, field.help_text = self.words[name]
            field.error_messages["required"] = _("Fill this in.")
            field.widget.attrs.pop("placeholder", None)


class SignupForm(WordedForm, allauth.SignupForm):
    words = {
        "username": (_("Username"), _NAME_HELP),
        "password1": (_PASSWORD, _PASSWORD_HELP),
        "email": (
            _("E-mail address (optional)"),
            _("Without one, a forgotten password cannot be reset."),
        ),
    }
    email = EmailField(max_length=MOST_EMAIL_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = MOST_NAME_LENGTH

    def clean_email(self) -> str:
        return _free_address(self.cleaned_data["email"])

    def save(self, request: HttpRequest) -> User:
        name, password, email = (self.cleaned_data[field] for field in self.words)
        user = lifecycle.register(name, password, email, guest=player_of(request))
        ask_to_confirm(request, user)
        return user


class LoginForm(WordedForm, allauth.LoginForm):
    words = {"login": (_("Username or e-mail address"), ""), "password": (_PASSWORD, "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")


class ChangePasswordForm(WordedForm, allauth.ChangePasswordForm):
    words = {"oldpassword": (_("Current password"), ""), **_NEW_PASSWORD}

    def clean_oldpassword(self) -> None:
        _check_password(self.user, self.cleaned_data["oldpassword"])


class ResetPasswordForm(WordedForm, allauth.ResetPasswordForm):
    """Its answer never depends on whether an account has the address."""

    words = {"email": (_EMAIL, "")}

    def clean_email(self) -> str:
        self.users = list(addresses.may_reset(self.cleaned_data["email"]))
        return self.cleaned_data["email"]

    def save(self, request: HttpRequest, **options: Any) -> str:
        # Everyone is told that the mail server is down, and nobody that one mail failed.
        with sending_mail(), mail.get_connection():
            pass
        with suppress(Refused):
            super().save(request, **options)
        return self.cleaned_data["email"]


class NewPasswordForm(WordedForm, allauth.ResetPasswordKeyForm):
    words = _NEW_PASSWORD


class ConfirmForm(WordedForm):
    """Asks for the password. A wrong one counts as a failed login; a guest has none."""

    words = {"password": (_PASSWORD, "")}
    password = PasswordField(autocomplete="current-password")

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        _check_password(self.user, self.cleaned_data["password"])


class EmailForm(ConfirmForm):
    words = {"email": (_EMAIL, _("Leave it empty to remove the address.")), **ConfirmForm.words}
    field_order = ["email", "password"]
    email = EmailField(required=False, max_length=MOST_EMAIL_LENGTH)

    def clean_email(self) -> str:
        return _free_address(self.cleaned_data["email"], self.user)


class NameForm(ConfirmForm):
    words = {"username": (_("New name"), _NAME_HELP), **ConfirmForm.words}
    field_order = ["username", "password"]
    username = forms.CharField(
        widget=forms.TextInput({"maxlength": MOST_NAME_LENGTH, "autocomplete": "nickname"})
    )


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """A mail that fails undoes nothing: the settings page can send it again."""
    if not user.has_unconfirmed_email:
        return
    try:
        addresses.send_link(request, user)
    except Refused as refusal:
        words = _("Your confirmation link was not sent. %(reason)s")
        messages.error(request, words % {"reason": refusal})
    else:
        words = _("We sent a link to %(email)s. Open it to confirm the address.")
        messages.success(request, words % {"email": user.email})


def _free_address(email: str, user: User | None = None) -> str:
    if email and addresses.is_taken(email, user):
        raise get_adapter().validation_error("email_taken")
    return email.lower()


def _check_password(user: User, password: str) -> None:
    if not get_adapter().reauthenticate(user, password):
        raise get_adapter().validation_error("incorrect_password")


class LookForm(forms.Form):
    face = forms.TypedChoiceField(
        label=_("Face"),
        choices=list(enumerate(looks.FACES)),
        coerce=int,
        widget=forms.RadioSelect,
    )
    colour = forms.TypedChoiceField(
        label=_("Colour"),
        choices=list(enumerate(looks.COLOURS)),
        coerce=int,
        widget=forms.RadioSelect,
    )
