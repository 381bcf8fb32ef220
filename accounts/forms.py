"""django-allauth's forms in the site's words, and the forms of the settings page."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField, PasswordField
from allauth.account.utils import setup_user_email
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import lifecycle
from accounts.models import User
from accounts.names import MOST_NAME_LENGTH
from accounts.players import player_of

MOST_EMAIL_LENGTH = 254
_PASSWORD_HELP = _("At least 8 characters, and hard to guess.")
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
        "username": (_("Username"), _("Shown at the table. Turkish letters and spaces are fine.")),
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

    def save(self, request: HttpRequest) -> User:
        name, password, email = (self.cleaned_data[field] for field in self.words)
        user = lifecycle.register(name, password, email, guest=player_of(request))
        setup_user_email(request, user, [])
        return user


class LoginForm(WordedForm, allauth.LoginForm):
    words = {"login": (_("Username or e-mail address"), ""), "password": (_PASSWORD, "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(autocomplete="username", autocapitalize="none")


class ChangePasswordForm(WordedForm, allauth.ChangePasswordForm):
    words = {"oldpassword": (_("Current password"), ""), **_NEW_PASSWORD}


class ResetPasswordForm(WordedForm, allauth.ResetPasswordForm):
    words = {"email": (_EMAIL, "")}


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
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise get_adapter().validation_error("incorrect_password")


class EmailForm(ConfirmForm):
    words = {"email": (_EMAIL, _("Leave it empty to remove the address.")), **ConfirmForm.words}
    field_order = ["email", "password"]
    email = EmailField(required=False, max_length=MOST_EMAIL_LENGTH)

    def clean_email(self) -> str:
        email = self.cleaned_data["email"]
        if email and User.objects.filter(email=email).exclude(pk=self.user.pk).exists():
            raise get_adapter().validation_error("email_taken")
        return email
