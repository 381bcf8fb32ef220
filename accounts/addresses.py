"""E-mail addresses. Anyone can type any address, so one counts only once it is confirmed."""

from allauth.account.adapter import get_adapter
from django.core import signing
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.lifecycle import change_email
from accounts.models import User
from accounts.notices import notify
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit

LINK_SECONDS = 3 * 24 * 3600
MAILS_OF_AN_ACCOUNT = Limit("confirmations", 5, 3600)
MAILS_TO_AN_ADDRESS = Limit("confirmations-to", 5, 3600)

Status = User.EmailStatus


def is_taken(email: str, user: User | None = None) -> bool:
    holder = User.objects.filter(email=email.lower(), email_status=Status.CONFIRMED).first()
    return holder not in (None, user)


def may_reset(email: str) -> QuerySet[User]:
    holders = User.objects.filter(email=email.lower(), is_active=True)
    return holders.exclude(email_status=Status.UNCONFIRMED)


def send_link(request: HttpRequest, user: User) -> None:
    MAILS_OF_AN_ACCOUNT.spend(user.pk)
    MAILS_TO_AN_ADDRESS.spend(user.email)
    path = reverse("accounts:confirm_email", args=[signing.dumps(_claim(user), salt=__name__)])
    context = {"username": user.name, "link": request.build_absolute_uri(path)}
    get_adapter().send_mail("accounts/mail/confirm", user.email, context)


def confirm(user: User, key: str) -> None:
    """It takes the mail and the login, or a stranger who got the mail could take the account."""
    try:
        claim = signing.loads(key, salt=__name__, max_age=LINK_SECONDS)
    except signing.BadSignature:
        raise Refused(_("This link has expired. Ask for a new one below.")) from None
    try:
        with transaction.atomic():
            user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
            if claim != _claim(user):
                raise Refused(_("This link is for another account, or for an older address."))
            user.email_status = Status.CONFIRMED
            user.save(update_fields=["email_status"])
            for other in User.objects.filter(email=user.email).exclude(pk=user.pk):
                change_email(other, "")
                text = gettext_noop(
                    "Another account has confirmed the e-mail address that you gave, so it is no"
                    " longer on yours."
                )
                notify(other.pk, text, reverse("accounts:email"))
    except IntegrityError:
        raise Refused(_("Another account has this e-mail address.")) from None


def _claim(user: User) -> str:
    # Hashed, because links end up in logs.
    return salted_hmac(__name__, f"{user.pk}:{user.email}", algorithm="sha256").hexdigest()[:24]
