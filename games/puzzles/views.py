from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.players import player_of, player_or_new_guest
from games import catalogue
from games.matches.table.words import compass
from games.puzzles import solving
from games.puzzles.models import Puzzle
from games.replays import positions, retrying
from games.rooms.views.visitors import go, known_game
from games.rules import GAMES
from games.rules.game import View
from kagitoyna.core.limits import Limit

ANSWERS = Limit("puzzle-answers", 60, 60)


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    return redirect("puzzles:next", catalogue.NAMES[0])


@never_cache
@require_safe
def next_puzzle(request: HttpRequest, game: str) -> HttpResponse:
    if found := solving.next_for(player_of(request), known_game(game)):
        return go(request, found.get_absolute_url())
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return render(request, "puzzles/puzzle.html", {"game": GAMES[game]})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, game: str, number: int) -> HttpResponse:
    shown = get_object_or_404(Puzzle, game=game, pk=number)
    rules, state = GAMES[game], shown.state
    view = rules.view(state, rules.turn(state))
    context: dict[str, object] = {"game": rules, "puzzle": shown, "reveal": True}
    if request.method == "POST":
        move = positions.chosen_move(request.POST, game, state)
        player = player_or_new_guest(request)
        ANSWERS.spend(player.pk)
        context["verdict"] = retrying.verdict_of(solving.answer(shown, player, move), view, move)
    context["record"] = solving.record_of(player_of(request), game)
    if "verdict" in context and "HX-Request" in request.headers:
        return render(request, "puzzles/_verdict.html", context)
    context["position"] = positions.position_of(view, _names(view))
    return render(request, "puzzles/puzzle.html", context)


def _names(view: View) -> list[str]:
    """The solver sits at Güney, and the others are their places."""
    seats = len(view.counts)
    places = [pgettext("a player with no name", "You"), *list(compass(seats).values())[1:]]
    return [places[(seat - (view.seat or 0)) % seats] for seat in range(seats)]
