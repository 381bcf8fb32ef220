"""Checking a password, and what goes with logging in and out."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import signals
from accounts.models import Block, Notice, Sanction, User
from accounts.players import GUEST_KEY
from kagitoyna.core import push
from kagitoyna.core.queries import written_once


@written_once
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


@written_once
def _if_granted_anything(user_id: int) -> QuerySet[User]:
    granted = Q(is_superuser=True) | Q(groups__isnull=False) | Q(user_permissions__isnull=False)
    return User.objects.filter(granted, pk=user_id).only("pk")[:1]


class NameOrEmailBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)

    def get_all_permissions(self, user_obj: Any, obj: Any = None) -> set[str]:
        """Nearly everybody has none, and Django takes two dear queries to find that out."""
        if user_obj.is_staff or (user_obj.pk and _if_granted_anything(user_obj.pk)):
            return super().get_all_permissions(user_obj, obj)
        return set()

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if username and "@" in username and (owner := User.objects.for_login(username)):
            username = owner.username
        return super().authenticate(request, username, password)


def forget_guest(request: HttpRequest, user: User, **signal: Any) -> None:
    """The guest's sockets belong to a session key that logging in has just replaced."""
    if guest_id := request.session.pop(GUEST_KEY, None):
        push.close_sockets(guest_id)
        if guest_id != user.pk:
            _hand_over(guest_id, user)
            signals.replaced.send_robust(User, user=user, guest_id=guest_id)


def close_sockets_of_login(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        push.close_sockets(user.pk, request.session.session_key)


@transaction.atomic
def _hand_over(guest_id: int, user: User) -> None:
    """A guest's sanctions follow their matches, as they do when the guest registers."""
    for model in (Notice, Sanction):
        model.objects.filter(user_id=guest_id).update(user=user)
    pairs = [
        *((user.pk, block.blocked_id) for block in Block.objects.filter(user_id=guest_id)),
        *((block.user_id, user.pk) for block in Block.objects.filter(blocked_id=guest_id)),
    ]
    Block.objects.filter(Q(user_id=guest_id) | Q(blocked_id=guest_id)).delete()
    blocks = [Block(user_id=one, blocked_id=other) for one, other in pairs if one != other]
    Block.objects.bulk_create(blocks, ignore_conflicts=True)
