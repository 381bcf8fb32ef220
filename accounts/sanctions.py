"""Imposing sanctions, lifting them, and asking whether someone may act."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts import signals
from accounts.models import Sanction, User
from kagitoyna.core import push
from kagitoyna.core.errors import Forbidden
from kagitoyna.core.queries import written_once


def impose(user_id: int, kind: str, until: datetime, reason: str, key: str) -> Sanction:
    """Once for each `key`."""
    fields = {"user_id": user_id, "kind": kind, "until": until, "reason": reason}
    sanction, new = Sanction.objects.get_or_create(key=key, defaults=fields)
    if new and kind == Sanction.Kind.SUSPEND:
        push.tell(user_id)
        push.close_sockets(user_id)
        transaction.on_commit(lambda: signals.suspended.send_robust(User, user_id=user_id))
    return sanction


def lift(key: str) -> None:
    standing = Sanction.objects.filter(key=key, lifted_at=None)
    if sanction := standing.first():
        standing.update(lifted_at=timezone.now())
        push.tell(sanction.user_id)


def suspension_of(user: User) -> Sanction | None:
    return _in_force(user, Sanction.Kind.SUSPEND)


def check_may_play(user: User, *, rated: bool = False) -> None:
    if sanction := suspension_of(user):
        raise _refusal(_("%(name)s is suspended until %(until)s."), user, sanction)
    if rated and user.is_guest:
        raise Forbidden(_("Tables with points are for accounts. Log in or register first."))
    if rated and (sanction := _in_force(user, Sanction.Kind.TIME_OUT)):
        words = _("%(name)s left matches early, and cannot play for points until %(until)s.")
        raise _refusal(words, user, sanction)


def check_may_chat(user: User) -> None:
    if sanction := _in_force(user, Sanction.Kind.MUTE, Sanction.Kind.SUSPEND):
        raise _refusal(_("%(name)s cannot write in chat until %(until)s."), user, sanction)


def check_may_rename(user: User) -> None:
    """A name is read by everyone, as chat is."""
    if sanction := _in_force(user, Sanction.Kind.MUTE, Sanction.Kind.SUSPEND):
        raise _refusal(_("%(name)s cannot change their name until %(until)s."), user, sanction)


def check_may_publish(user: User) -> None:
    if sanction := _in_force(user, Sanction.Kind.MUTE, Sanction.Kind.SUSPEND):
        raise _refusal(_("%(name)s cannot write anything new until %(until)s."), user, sanction)


def _in_force(user: User, *kinds: str) -> Sanction | None:
    return next((each for each in _running(user.pk, timezone.now()) if each.kind in kinds), None)


@written_once
def _running(user_id: int, now: datetime) -> QuerySet[Sanction]:
    return Sanction.objects.filter(user=user_id, until__gt=now, lifted_at=None).order_by("-until")


def _refusal(words: str, user: User, sanction: Sanction) -> Forbidden:
    until = formats.date_format(timezone.localtime(sanction.until), "SHORT_DATETIME_FORMAT")
    return Forbidden(words % {"name": user.shown_name, "until": until})
