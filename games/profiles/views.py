from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.names import fold
from accounts.players import player_of
from accounts.views import for_player
from games.profiles import history, ranking, rivals, search
from games.profiles.summary import points_graph, summaries
from games.ratings import reading, skill
from games.rules import GAMES
from games.rules.game import AnyGame
from kagitoyna.core.limits import Limit, address_of

MATCHES_A_PAGE = 20
ROWS_A_PAGE = 50
SEARCHES = Limit("player-searches", 60, 60)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    person = _account(name)
    if person.name_key != fold(name):
        return _moved(request, "profiles:profile", person.username)
    return _profile(request, person)


@require_safe
@for_player
def mine(request: HttpRequest, player: User) -> HttpResponse:
    """A guest has no public profile, only this one."""
    if player.is_guest:
        return _profile(request, player)
    return redirect("profiles:profile", player.username)


@require_safe
def ledger(request: HttpRequest, name: str, game: str) -> HttpResponse:
    person, known = _account(name), _game(game)
    if person.name_key != fold(name):
        return _moved(request, "profiles:ledger", person.username, game)
    context = {
        "person": person,
        "game": known,
        "graph": points_graph(person, game),
        "page_obj": _page(request, history.ledger_of(person, game), ROWS_A_PAGE),
    }
    return render(request, "profiles/ledger.html", context)


@require_safe
def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    board = ranking.board(_game(game).name)
    page = _page(request, board, ROWS_A_PAGE)
    own = board.filter(user=request.user).first() if request.user.is_authenticated else None
    context = {
        "game": _game(game),
        "page_obj": page,
        "rows": list(ranking.with_ranks(page)),
        "own": own,
        "own_rank": own and ranking.rank_of(own),
    }
    return render(request, "profiles/leaderboard.html", context)


@require_safe
def ratings(request: HttpRequest, game: str) -> HttpResponse:
    page = _page(request, reading.board(_game(game).name), ROWS_A_PAGE)
    own = request.user.ratings.filter(game=game).first() if isinstance(request.user, User) else None
    context = {
        "game": _game(game),
        "page_obj": page,
        "rows": list(enumerate(page, page.start_index())),
        "own": own,
        "own_rank": own and own.ranked and reading.rank_of(own),
        "opponents": skill.SETTLED_OPPONENTS,
    }
    return render(request, "profiles/ratings.html", context)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("q", "").strip():
        SEARCHES.spend(address_of(request))
    return render(request, "profiles/find.html", {"typed": typed, "found": search.players(typed)})


def _profile(request: HttpRequest, person: User) -> HttpResponse:
    viewer = player_of(request)
    games = summaries(person)
    context = {
        "person": person,
        "is_own": viewer == person,
        "is_blocked": viewer and viewer.blocks.filter(blocked=person).exists(),
        "summaries": games,
        "unplayed": [summary for summary in games if summary.is_blank],
        "regulars": rivals.regulars(person, viewer),
        "versus": rivals.against(person, viewer) if viewer and viewer != person else None,
        "page_obj": _page(request, history.matches_of(person, viewer), MATCHES_A_PAGE),
    }
    return render(request, "profiles/profile.html", context)


def _account(name: str) -> User:
    if person := User.objects.named(name):
        return person
    raise Http404


def _moved(request: HttpRequest, route: str, *args: str) -> HttpResponse:
    """From a former name. Not for good, since its holder may take it back."""
    return redirect(reverse(route, args=args, query=request.GET))


def _game(name: str) -> AnyGame:
    if name not in GAMES:
        raise Http404
    return GAMES[name]


def _page(request: HttpRequest, rows: QuerySet[Any], size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
