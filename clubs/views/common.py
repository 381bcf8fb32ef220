"""What the club's pages share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.names import fold
from accounts.players import player_of
from clubs import access
from clubs.models import Club, Member
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit, address_of

ACTS = Limit("club-acts", 300, 600)
FILES = Limit("club-files", 120, 60)

View = Callable[..., HttpResponse]


@dataclass
class Visit:
    request: HttpRequest
    club: Club
    player: User | None
    member: Member | None

    @property
    def account(self) -> User:
        assert self.player
        return self.player

    @property
    def helps(self) -> bool:
        return bool(self.member and self.member.helper)

    @property
    def owns(self) -> bool:
        return bool(self.player and self.player.pk == self.club.owner_id)

    @property
    def sees(self) -> bool:
        return access.may_look_in(self.club, self.player, self.member)

    @cached_property
    def waiting(self) -> int:
        """How many requests wait for this helper."""
        return self.club.applications.count() if self.helps else 0

    @property
    def posted(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None

    def render(self, name: str, **context: Any) -> HttpResponse:
        shared = {"visit": self, "club": self.club}
        return render(self.request, f"clubs/{name}.html", shared | context)

    def back_to(self, route: str) -> HttpResponse:
        return redirect(f"clubs:{route}", self.club.code)

    def check_sees(self) -> None:
        if not self.sees:
            raise Forbidden(_("Only the club's members can see this. Log in, or join the club."))


def for_anyone(view: View) -> View:
    """Passes a `Visit` in place of the request and the club's code."""

    @never_cache
    @wraps(view)
    def visiting(request: HttpRequest, code: str, **route: Any) -> HttpResponse:
        club, player = get_object_or_404(Club, code=code, closed_at=None), player_of(request)
        return view(Visit(request, club, player, access.membership(club, player)), **route)

    return visiting


def for_readers(view: View) -> View:
    @for_anyone
    @wraps(view)
    def reading(visit: Visit, **route: Any) -> HttpResponse:
        visit.check_sees()
        return view(visit, **route)

    return reading


def for_accounts(view: View) -> View:
    @for_anyone
    @wraps(view)
    def logged_in(visit: Visit, **route: Any) -> HttpResponse:
        if not visit.request.user.is_authenticated:
            return redirect_to_login(visit.request.get_full_path())
        if visit.request.method == "POST":
            ACTS.spend(visit.account.pk)
        return view(visit, **route)

    return logged_in


def for_helpers(view: View) -> View:
    @for_accounts
    @wraps(view)
    def helping(visit: Visit, **route: Any) -> HttpResponse:
        access.check_helper(visit.club, visit.player)
        return view(visit, **route)

    return helping


def saved(form: forms.BaseForm, save: Callable[[], Any]) -> HttpResponse | None:
    """Goes on to what `save` returns. A refusal is put on the form, which keeps what was typed."""
    if form.is_valid():
        try:
            return redirect(save())
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return None


def as_file(
    visit: Visit, title: str, suffix: str, content_type: str, write: Callable[[], bytes]
) -> HttpResponse:
    FILES.spend(address_of(visit.request))
    response = HttpResponse(write(), content_type=content_type)
    name = f"{slugify(fold(title)) or visit.club.code}.{suffix}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
