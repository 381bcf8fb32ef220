from datetime import date

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import player_of, player_or_new_guest
from games import catalogue
from games.daily import tries
from games.daily.models import Day, today
from games.daily.showing import Shown
from games.rooms.views.visitors import count_new_table, go, known_game

PAST_DAYS_LISTED = 14


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    return redirect("daily:today", catalogue.NAMES[0])


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def present(request: HttpRequest, game: str) -> HttpResponse:
    day = tries.present_day(known_game(game))
    if request.POST.get("day", str(day.date)) != str(day.date):
        messages.info(request, _("A new day has begun, with new deals."))
        return go(request, request.path)
    return _answer(request, day)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def past(request: HttpRequest, game: str, when: str) -> HttpResponse:
    try:
        wanted = date.fromisoformat(when)
    except ValueError:
        raise Http404 from None
    if wanted == today():
        return present(request, game)
    days = Day.objects.select_related("deal_set")
    return _answer(request, get_object_or_404(days, game=game, date=wanted))


def _answer(request: HttpRequest, day: Day) -> HttpResponse:
    if request.method == "POST":
        player = player_or_new_guest(request)
        count_new_table(request, player)
        match = tries.begin(day.pk, player)
        return go(request, request.path if match.ended_at else match.get_absolute_url())
    viewer = player_of(request)
    shown = Shown(day, viewer)
    streak = tries.streak(viewer) if viewer else 0
    is_today = day.date == today()
    earlier = Day.objects.filter(game=day.game, date__lt=day.date).defer("summary")
    context = {
        "day": day,
        "game": day.rules,
        "is_today": is_today,
        "shown": shown,
        "streak": streak,
        "line": shown.line_to_share(streak * is_today) if shown.result else "",
        "earlier": earlier.order_by("-date")[:PAST_DAYS_LISTED],
    }
    partial = "HX-Request" in request.headers
    return render(request, "daily/_day.html" if partial else "daily/day.html", context)
