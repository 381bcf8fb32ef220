"""Checking a password, and what goes with logging in and out."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts import signals
from accounts.models import User
from accounts.players import GUEST_KEY
from kagitoyna import push


class NameOrEmailBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if username and "@" in username:
            owner = User.objects.filter(email=username.lower()).first()
            username = owner.username if owner else username
        return super().authenticate(request, username, password)


def forget_guest(request: HttpRequest, user: User, **signal: Any) -> None:
    """The guest's sockets belong to a session key that logging in has just replaced."""
    if guest_id := request.session.pop(GUEST_KEY, None):
        push.close_sockets(guest_id)
        if guest_id != user.pk:
            signals.replaced.send_robust(User, user=user, guest_id=guest_id)


def close_sockets_of_login(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user:
        push.close_sockets(user.pk, request.session.session_key)
