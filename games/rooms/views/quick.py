from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.names import NAMELESS
from accounts.players import player_of, player_or_new_guest
from games.matches.models import Level, Match
from games.matches.table.presenter import PRESENTERS
from games.rooms import options, quick
from games.rooms.forms import QuickForm
from games.rooms.views.visitors import count_new_table, go, known_game, present_player
from games.rules import GAMES
from kagitoyna.core.errors import Refused
from kagitoyna.maintenance.notice import holds_matches


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def quick_play(request: HttpRequest, game: str) -> HttpResponse:
    known_game(game)
    player = player_of(request)
    rules, last = GAMES[game], options.remembered(request, game)
    form = QuickForm(initial={"name": player.name if player else "", **last}, game=game)
    if request.method == "POST":
        form = QuickForm(_with_defaults(request, game), game=game)
        if form.is_valid():
            return _wait(request, game) if holds_matches() else _play(request, game, form)
    unended = Match.objects.filter(kind=Match.Kind.QUICK, game=game, ended_at=None).defer("live")
    context = {
        "form": form,
        "game": rules,
        "options": [form[name] for name in options.fields_of(rules)],
        "last_terms": None if form.is_bound else Match(game=game, house_rules=last),
        "offer": quick.new_offer(),
        "unended": unended.filter(seats__user=player).last() if player else None,
    }
    return render(request, "rooms/quick.html", context, status=400 if form.is_bound else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def learn(request: HttpRequest, game: str) -> HttpResponse:
    shown = PRESENTERS[known_game(game)]
    if request.method != "POST":
        context = {"game": GAMES[game], "shown": shown, "parent": GAMES.get(shown.relative_of)}
        return render(request, "rooms/learn.html", context)
    if shown.lesson is None:
        raise Refused(_("This game has no guided hand."))
    player = player_or_new_guest(request)
    count_new_table(request, player)
    return go(request, quick.start_lesson(player, game, shown.lesson).get_absolute_url())


@require_POST
def give_up(request: HttpRequest, code: str) -> HttpResponse:
    quick.give_up(get_object_or_404(Match, code=code), present_player(request))
    if request.headers.get("HX-Target") == "my-tables":
        return render(request, "rooms/_my_tables.html")
    return go(request, "pages:home")


def _with_defaults(request: HttpRequest, game: str) -> dict[str, object]:
    """A bare POST starts the usual match. An unticked box is missing only from a whole form."""
    rules = GAMES[game]
    usual = {} if "hands" in request.POST else options.as_form_data(rules, rules.options_type())
    short = {"hands": quick.SHORT_MATCH_HANDS} if "short" in request.POST else {}
    return {"level": Level.ORTA, **usual, **request.POST.dict(), **short}


def _wait(request: HttpRequest, game: str) -> HttpResponse:
    """A page that sends the same form again when the maintenance is over."""
    context = {"game": GAMES[game], "sent": request.POST.items()}
    return render(request, "rooms/quick_held.html", context, status=202)


def _play(request: HttpRequest, game: str, form: QuickForm) -> HttpResponse:
    return go(request, _start(request, game, form).get_absolute_url())


def _start(request: HttpRequest, game: str, form: QuickForm) -> Match:
    data = form.cleaned_data
    player = player_or_new_guest(request, data["name"])
    count_new_table(request, player)
    # An account is not marked as a guest is, so it may not sit under another name.
    name = (data["name"] or NAMELESS) if player.is_guest else player.name
    chosen = data["level"], data["ticket"], data["seed"]
    terms = form.options_for(game)
    match = quick.start(player, name, *chosen, game=game, **terms)
    if not request.POST.keys().isdisjoint(GAMES[game].option_names):
        options.remember(request, game, terms["house_rules"], rated=False)
    return match
