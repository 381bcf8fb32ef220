"""A newcomer's guest, table and session are saved together, or not at all."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from accounts.players import player_of

View = Callable[..., HttpResponse]

_views: set[View] = set()


def makes_guests(view: View) -> View:
    _views.add(view)
    return view


class NewcomerMiddleware:
    """It stands outside the session's middleware, which saves after the view has returned.

    Only for newcomers: others also leave their last room, and two rooms locked at once could
    deadlock. A refusal commits, because the session goes on to name the guest.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponse:
        request.is_newcomer = False
        with ExitStack() as request.until_answered:
            response = self.get_response(request)
            if request.is_newcomer and response.status_code >= 500:
                transaction.set_rollback(True)
        return response

    def process_view(self, request: Any, view: View, *route: Any) -> None:
        if request.method == "POST" and view in _views and player_of(request) is None:
            request.until_answered.enter_context(transaction.atomic())
            request.is_newcomer = True
