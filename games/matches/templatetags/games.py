"""What the catalogue's games say of themselves, for any page."""

from django import template

from games.matches.models import Seat, Terms
from games.matches.table import words
from games.matches.table.presenter import PRESENTERS, AnyPresenter, HouseRule
from games.rules import GAMES
from games.rules.game import AnyGame

register = template.Library()


@register.simple_tag
def all_games() -> list[AnyGame]:
    return list(GAMES.values())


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
