"""A game's options, between a form and a table's terms."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from msgspec import structs

from games.matches.table.presenter import PRESENTERS
from games.rules import GAMES
from games.rules.game import AnyGame
from games.rules.setup import MOST_HANDS, Options

REMEMBERED = "house_rules"  # in the session, by game
COLUMNS = ("hands", "partners", "fouls")


def fields_of(rules: AnyGame) -> dict[str, forms.Field]:
    """Only `hands` must be sent, since one form serves every game."""
    own = PRESENTERS[rules.name].option_fields()
    for field in own.values():
        field.required = False
    usual = rules.options_type().hands
    hands = forms.IntegerField(
        label=_("Number of hands"), min_value=1, max_value=MOST_HANDS, initial=usual
    )
    return {"hands": hands, **own}


def as_terms(rules: AnyGame, chosen: dict[str, Any]) -> dict[str, Any]:
    """Fields of `Terms`. An option that the game lacks keeps its default, whatever was sent."""
    usual = structs.asdict(rules.options_type())
    sent = {name: value for name, value in chosen.items() if value not in (None, "")}
    given = {name: sent[name] for name in rules.option_names if name in sent}
    columns = {name: given.pop(name, usual[name]) for name in COLUMNS}
    return columns | {"house_rules": {k: v for k, v in given.items() if v != usual[k]}}


def casual_faults(rules: AnyGame, sent: Mapping[str, Any]) -> dict[str, str]:
    """For a table with points or a tournament: why each option that it cannot have is refused."""
    words = _("%(option)s is not for tables with points or tournaments: they play all their hands.")
    return {
        name: words % {"option": fields_of(rules)[name].label}
        for name in rules.casual_options
        if sent.get(name) not in (None, "")
    }


def remembered(request: HttpRequest, game: str) -> dict[str, Any]:
    """The house rules of the last table of this game that was made in this browser."""
    return dict(request.session.get(REMEMBERED, {}).get(game, {}))


def remember(request: HttpRequest, game: str, chosen: dict[str, Any], *, rated: bool) -> None:
    before = remembered(request, game)
    # A table for points had no choice in these, so it says nothing of the next.
    kept = {name: before[name] for name in GAMES[game].casual_options if rated and name in before}
    if chosen | kept != before:
        request.session[REMEMBERED] = request.session.get(REMEMBERED, {}) | {game: chosen | kept}


def as_form_data(rules: AnyGame, options: Options) -> dict[str, str]:
    """What the form sends for these options. An unticked box sends nothing."""
    values = {name: getattr(options, name, None) for name in rules.option_names}
    return {
        name: "on" if value is True else str(value)
        for name, value in values.items()
        if value is not False and value is not None
    }
