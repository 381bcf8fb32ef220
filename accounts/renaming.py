"""A new name. The old one stays its holder's, so nobody else can step into it."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts import names, sanctions, signals
from accounts.models import FormerName, User
from kagitoyna.core.errors import Refused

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
    sanctions.check_may_rename(user)
    if then := next_chance(user):
        date = formats.date_format(timezone.localtime(then), "SHORT_DATETIME_FORMAT")
        raise Refused(_("You can change your name again on %(date)s.") % {"date": date})
    try:
        User.objects.check_name(name, user)
    except ValidationError as error:
        raise Refused(error.messages[0]) from None
    _rename(user, name)


@transaction.atomic
def remove(user: User, cause: str) -> None:
    """A moderator's change, to a name that says nothing."""
    user = _locked(user)
    if user.is_guest:
        user.guest_name = f"Misafir {100 + secrets.randbelow(900)}"
        user.save(update_fields=["guest_name"])
        signals.renamed.send(User, user=user)
        return
    while True:
        name = f"Oyuncu {1_000_000 + secrets.randbelow(9_000_000)}"
        with suppress(ValidationError):
            User.objects.check_name(name)
            break
    # Its holder may have had it before, too.
    user.former_names.filter(name_key=user.name_key).delete()
    _rename(user, name, removed=True, cause=cause)


@transaction.atomic
def restore(user: User, cause: str) -> None:
    """Undoes `remove`. Whoever has chosen a name since keeps it, and may go back later."""
    user = _locked(user)
    former = user.former_names.filter(cause=cause).first()
    if former and former == user.former_names.order_by("id").last():
        former.delete()
        _rename(user, former.name, removed=True)
    else:
        user.former_names.filter(cause=cause).update(removed=False)


def _locked(user: User) -> User:
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _rename(user: User, name: str, *, removed: bool = False, cause: str = "") -> None:
    FormerName.objects.create(user=user, name=user.username, removed=removed, cause=cause)
    user.username = names.tidy(name)
    try:
        with transaction.atomic():
            user.save(update_fields=["username", "name_key", "look_key"])
    except IntegrityError:
        raise Refused(names.name_taken().message) from None
    signals.renamed.send(User, user=user)
