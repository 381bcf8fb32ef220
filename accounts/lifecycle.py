"""An account from its first day to its last: registering, a new address, export and deletion."""

import secrets
from typing import Any, cast

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from accounts import ledger, names, signals
from accounts.models import Block, Notice, User
from kagitoyna.core import push
from kagitoyna.core.errors import Refused

# Ids are not committed in their order, so a few before the last one seen may be new too.
RECENT_NOTICES = 2000


def register(name: str, password: str, email: str = "", guest: User | None = None) -> User:
    """A guest's own row becomes the account, so all that points to it stays theirs."""
    # Hashing is slow on purpose, and a transaction holds SQLite's only write lock.
    hashed = make_password(password)
    try:
        with transaction.atomic():
            guests = User.objects.select_for_update(no_key=True).filter(is_guest=True)
            was_guest = guest and guests.filter(pk=guest.pk).first()
            user = was_guest or User()
            user.username, user.password, user.email = name, hashed, email
            user.email_status = User.EmailStatus.UNCONFIRMED
            user.is_guest, user.guest_name, user.date_joined = False, "", timezone.now()
            user.save()
            ledger.open_account(user.pk)
            if was_guest:
                signals.upgraded.send(User, user=user)
    except IntegrityError:
        raise Refused(names.name_taken().message) from None
    return user


@transaction.atomic
def change_email(user: User, email: str) -> None:
    if email.lower() != user.email:
        # allauth's copy, which would keep reset links to the old address alive.
        EmailAddress.objects.filter(user=user).delete()
        user.email, user.email_status = email, User.EmailStatus.UNCONFIRMED
        user.save(update_fields=["email", "email_status"])


@transaction.atomic
def change_look(user: User, face: int, colour: int) -> None:
    user.face, user.colour = face, colour
    user.save(update_fields=["face", "colour"])
    signals.restyled.send(User, user=user)


def export(user: User) -> dict[str, Any]:
    held = {
        "account": {
            "name": user.name,
            "guest": user.is_guest,
            "face": user.face,
            "colour": user.colour,
            "former_names": list(user.former_names.values("name", "at")),
            "email": user.email,
            "email_confirmed": user.email_status == User.EmailStatus.CONFIRMED,
            "joined": user.date_joined,
            "last_login": user.last_login,
        },
        "points": dict(user.balances.values_list("game", "points")),
        "ledger": list(
            user.ledger.order_by("id").values("at", "game", "amount", "cause", "match_code")
        ),
        "sanctions": list(user.sanctions.values("at", "kind", "reason", "until", "lifted_at")),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
        "notices": [{"at": notice.at, "text": str(notice)} for notice in user.notices.all()],
    }
    for _receiver, more in signals.exporting.send(User, user=user):
        held |= cast(dict[str, Any], more)
    return held


def erase(user: User) -> None:
    """The row stays, with nothing personal in it, because others' matches point to it."""
    # Reading everybody's notices is slow, so the transaction reads only those that came since.
    last = Notice.objects.aggregate(last=Max("pk"))["last"] or 0
    naming = list(_notices_naming(user).values_list("pk", flat=True))
    with transaction.atomic():
        signals.erasing.send(User, user=user)
        for notices in (Q(pk__in=naming), Q(pk__gt=last - RECENT_NOTICES)):
            _unname(_notices_naming(user).filter(notices))
        _clear(user)


def _clear(user: User) -> None:
    EmailAddress.objects.filter(user=user).delete()
    Block.objects.filter(Q(user=user) | Q(blocked=user)).delete()
    user.notices.all().delete()
    user.former_names.all().delete()
    user.sanctions.all().delete()
    user.balances.update(ranked=False)
    user.groups.clear()
    user.user_permissions.clear()
    user.username = User.DELETED_PREFIX + secrets.token_hex(8)
    user.email = user.first_name = user.last_name = user.guest_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = user.face = user.colour = None
    user.set_unusable_password()
    user.save()
    push.close_sockets(user.pk)


def _notices_naming(user: User) -> QuerySet[Notice]:
    # No notice names a guest, whose name may also be an account's.
    held = [user.username, *user.former_names.values_list("name", flat=True)]
    return Notice.objects.filter(params__name__in=held)


def _unname(notices: QuerySet[Notice]) -> None:
    for notice in notices:
        notice.params["name"] = names.DELETED_NAME
        notice.save(update_fields=["params"])
