"""What a person must know on whichever page they are. It is read from the rows, so none is lost.

A page shows it as it loads, and fetches it again at each `push.tell`.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from accounts import sanctions
from accounts.models import Notice, Sanction, User
from accounts.players import player_of
from games.disputes.models import Ruling
from games.matches import store
from games.matches.models import Match, Seat
from kagitoyna.core.queries import count_of, written_once

# A match in play is among its player's latest, so a long history is never read.
LATEST_MATCHES = 20


@dataclass(frozen=True)
class News:
    unread: int = 0
    # The address of a match with other people that is being played now.
    table: str = ""
    suspension: Sanction | None = None
    # The address of the suspension's case.
    case: str = ""


def news_of(player: User | None) -> News:
    """One query, unless there is something to tell."""
    if player is None:
        return News()
    (facts,) = _facts(player.pk, timezone.now())
    if facts.suspensions and (suspension := sanctions.suspension_of(player)):
        return News(facts.unread, suspension=suspension, case=_case_of(suspension))
    return News(facts.unread, _table_at(facts.match_code, player) if facts.match_code else "")


def news_context(request: HttpRequest) -> dict[str, Any]:
    return {"news": SimpleLazyObject(lambda: news_of(player_of(request)))}


@never_cache
@require_safe
def latest(request: HttpRequest) -> HttpResponse:
    """For a page that was made for `player`, and has seen the notices up to `since`."""
    player = player_of(request)
    # Django would delete a dead session's cookie, and with it one that a login has just set.
    request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
    news, page = news_of(player), request.GET.get("page")
    made_for = request.GET.get("player", "")
    # Taking a seat makes a visitor a guest without a new page.
    is_newcomer = not made_for and page != "table" and player is not None and player.is_guest
    has_changed = not is_newcomer and made_for != str(player.pk if player else "")
    if page == "table" and (has_changed or news.suspension):
        return HttpResponseClientRefresh()
    here = request.htmx.current_url_abs_path or ""  # type: ignore[attr-defined]
    parts = _read_in_place(player, urlsplit(here).path) if player and news.unread else []
    if parts:
        news = news_of(player)
    notice = _newest(player, request.GET.get("since", "")) if player and news.unread else None
    is_said = notice and notice.url and notice.url in (news.table, news.case)
    context = {
        "news": news,
        "page": page,
        "has_changed": has_changed,
        "here": here,
        "notice": None if is_said else notice,
    }
    response = render(request, "news/_latest.html", context)
    for part in parts:
        trigger_client_event(response, f"live:{part}")
    return response


@written_once
def _facts(user_id: int, now: datetime) -> QuerySet[Any]:
    suspensions = Sanction.objects.filter(
        user=user_id, kind=Sanction.Kind.SUSPEND, until__gt=now, lifted_at=None
    )
    seats = Seat.objects.filter(user=user_id).order_by("-match_id")[:LATEST_MATCHES]
    in_play = Match.objects.filter(
        Q(rated=True) | ~Q(kind__in=Match.ALONE),
        pk__in=seats.values("match_id"),
        status=Match.Status.RUNNING,
    )
    person = User.objects.filter(pk=user_id).only("pk")
    return person.annotate(
        unread=count_of(Notice.objects.filter(user=user_id, read=False)),
        suspensions=count_of(suspensions),
        match_code=Subquery(in_play.order_by("-pk").values("code")[:1]),
    )


def _table_at(code: str, player: User) -> str:
    """Nothing, if the seat is no longer theirs to play."""
    match = store.match_at(code)
    sitters = store.live_of(match).sitters if match else []
    held = any(one.user_id == player.pk and not (one.unseated or one.level) for one in sitters)
    return reverse("matches:table", args=[code]) if held else ""


def _case_of(suspension: Sanction) -> str:
    ruling = Ruling.with_key(suspension.key)
    return ruling.case.get_absolute_url() if ruling else reverse("disputes:mine")


def _read_in_place(player: User, path: str) -> list[str]:
    """A notice that links to `PATH#PART` is read by being on that page, which fetches the part."""
    notices = player.notices.filter(read=False, url__startswith=f"{path}#")
    parts = [urlsplit(notice.url).fragment for notice in notices]
    if parts:
        notices.update(read=True)
    return parts


def _newest(player: User, since: str) -> Notice | None:
    with suppress(ValueError, OverflowError, OSError):
        seen = datetime.fromtimestamp(float(since), UTC)
        return player.notices.filter(read=False, at__gt=seen).order_by("-id").first()
    return None
