"""What the catalogue's games say of themselves, for any page."""

from typing import Any

from django import template
from django.urls import reverse

from games.matches.models import Seat, Terms
from games.matches.table import words
from games.matches.table.presenter import PRESENTERS, AnyPresenter, HouseRule
from games.rules import GAMES
from games.rules.game import AnyGame

register = template.Library()


@register.simple_tag
def all_games() -> list[AnyGame]:
    return list(GAMES.values())


@register.inclusion_tag("matches/_game_tabs.html")
def game_tabs(route: str, current: str, *args: str) -> dict[str, Any]:
    """A tab for each game. Its name is the route's last argument."""
    tabs = [(rules, reverse(route, args=[*args, name])) for name, rules in GAMES.items()]
    return {"tabs": tabs, "current": current}


@register.filter
def presenter(game: AnyGame) -> AnyPresenter:
    return PRESENTERS[game.name]


@register.filter
def compass(game: AnyGame) -> list[tuple[str, str]]:
    return list(words.compass(game.seats).items())


@register.filter
def side(seat: Seat) -> tuple[int, ...]:
    """The seats that win or lose with this one, itself included."""
    return seat.match.rules.side_of(seat.match.options, seat.index)


@register.filter
def house_rules(terms: Terms) -> list[HouseRule]:
    return list(PRESENTERS[terms.game].house_rules(terms.options))
