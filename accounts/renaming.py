"""A new name. The old one stays its holder's, so nobody else can step into it."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts import names, sanctions, signals
from accounts.models import FormerName, User
from kagitoyna.errors import Refused

DAYS_BETWEEN = 30


def next_chance(user: User) -> datetime | None:
    """None if it is now. Whoever was given a name by a moderator may choose another at once."""
    last = user.former_names.order_by("id").last()
    if last is None or last.removed:
        return None
    then = last.at + timedelta(days=DAYS_BETWEEN)
    return then if then > timezone.now() else None


@transaction.atomic
def choose(user: User, name: str) -> None:
    """The person's own change. Sending it twice changes the name once."""
    user = _locked(user)
    if names.tidy(name) == user.username:
        return
    # A name is read by everyone, as chat is.
    sanctions.check_may_chat(user, _("%(name)s cannot change their name until %(until)s."))
    if then := next_chance(user):
        date = formats.date_format(timezone.localtime(then), "SHORT_DATETIME_FORMAT")
        raise Refused(_("You can change your name again on %(date)s.") % {"date": date})
    try:
        User.objects.check_name(name, user)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    _rename(user, name)


def _locked(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _rename(user: User, name: str) -> None:
    FormerName.objects.create(user=user, name=user.username)
    user.username = names.tidy(name)
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "name_key", "look_key"])
    except IntegrityError:
        raise Refused(names.name_taken().message) from None
    signals.renamed.send(User, user=user)
