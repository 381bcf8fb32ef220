"""A person's own pages: settings, notices, blocks, their data."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import addresses, lifecycle, renaming
from accounts.forms import ConfirmForm, EmailForm, LookForm, NameForm, ask_to_confirm
from accounts.models import Block, Notice, User
from accounts.players import player_of
from kagitoyna.core.errors import Forbidden, Refused
from kagitoyna.core.limits import Limit

EXPORTS = Limit("exports", 20, 3600)
BLOCKS = Limit("blocks", 100, 3600)
NOTICES_A_PAGE = 30

View = Callable[..., HttpResponse]
form_page = require_http_methods(["GET", "HEAD", "POST"])


def for_player(view: View) -> View:
    """Passes the account or the guest after the request, and sends anyone else to log in."""

    @never_cache
    @wraps(view)
    def with_player(request: HttpRequest, **route: Any) -> HttpResponse:
        if player := player_of(request):
            return view(request, player, **route)
        if request.method == "POST" or request.headers.get("HX-Request"):
            raise Forbidden(_("Log in to do that."))
        return redirect_to_login(request.get_full_path())

    return with_player


@require_safe
@for_player
def settings(request: HttpRequest, player: User) -> HttpResponse:
    blocks = player.blocks.select_related("blocked").order_by("-id")
    return render(request, "accounts/settings.html", {"blocks": blocks})


@form_page
@for_player
def email(request: HttpRequest, player: User) -> HttpResponse:
    if player.is_guest:
        return redirect("account_signup")
    form = EmailForm(player, _posted(request), initial={"email": player.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    lifecycle.change_email(player, form.cleaned_data["email"])
    messages.success(request, _("Your e-mail address is updated."))
    ask_to_confirm(request, player)
    return redirect("accounts:settings")


@form_page
@for_player
def look(request: HttpRequest, player: User) -> HttpResponse:
    face, colour = player.look.removeprefix("f").split("-")
    form = LookForm(_posted(request), initial={"face": face, "colour": colour})
    if not form.is_valid():
        return render(request, "accounts/look.html", {"form": form})
    lifecycle.change_look(player, **form.cleaned_data)
    return redirect("profiles:mine")


@require_POST
@for_player
def send_confirmation(request: HttpRequest, player: User) -> HttpResponse:
    ask_to_confirm(request, player)
    return redirect("accounts:settings")


@require_safe
@never_cache
@login_required
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    try:
        addresses.confirm(cast(User, request.user), key)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Your e-mail address is confirmed."))
    return redirect("accounts:settings")


@form_page
@for_player
def name(request: HttpRequest, player: User) -> HttpResponse:
    if player.is_guest:
        return redirect("account_signup")
    form = NameForm(player, _posted(request), initial={"username": player.username})
    if form.is_valid():
        try:
            renaming.choose(player, form.cleaned_data["username"])
        except Refused as refusal:
            form.add_error("username", str(refusal))
        else:
            messages.success(request, _("Your name is saved."))
            return redirect("accounts:settings")
    context = {"days": renaming.DAYS_BETWEEN, "next_chance": renaming.next_chance(player)}
    return render(request, "accounts/name.html", context | {"form": form})


@require_safe
@for_player
def export(request: HttpRequest, player: User) -> HttpResponse:
    EXPORTS.spend(player.pk)
    return JsonResponse(
        lifecycle.export(player),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="kagitoyna.json"'},
    )


@form_page
@for_player
def delete(request: HttpRequest, player: User) -> HttpResponse:
    form = ConfirmForm(player, _posted(request))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    lifecycle.erase(player)
    auth.logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("pages:home")


@require_safe
@for_player
def notices(request: HttpRequest, player: User) -> HttpResponse:
    page = Paginator(player.notices.order_by("-id"), NOTICES_A_PAGE).get_page(
        request.GET.get("page")
    )
    Notice.objects.filter(pk__in=[notice.pk for notice in page if not notice.read]).update(
        read=True
    )
    return render(request, "accounts/notices.html", {"page_obj": page})


@require_safe
@for_player
def bell(request: HttpRequest, player: User) -> HttpResponse:
    return render(request, "accounts/_bell.html", {"unread": player.unread_notices})


@require_POST
@for_player
def block(request: HttpRequest, player: User, user_id: int) -> HttpResponse:
    if user_id == player.pk:
        raise Refused(_("You cannot block yourself."))
    BLOCKS.spend(player.pk)
    other = get_object_or_404(User, pk=user_id, is_active=True)
    Block.objects.get_or_create(user=player, blocked=other)
    return _blocks_changed(request)


@require_POST
@for_player
def unblock(request: HttpRequest, player: User, user_id: int) -> HttpResponse:
    player.blocks.filter(blocked__in=User.objects.filter(pk=user_id)).delete()
    return _blocks_changed(request)


def _blocks_changed(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=204, headers={"HX-Trigger": "live:chat"})
    return redirect("accounts:settings")


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
