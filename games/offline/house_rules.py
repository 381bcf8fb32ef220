"""A flag for each option that a game describes, beyond --hands and --partners."""

from argparse import ArgumentParser, Namespace
from typing import Any, get_args, get_type_hints

from msgspec import Meta, ValidationError, convert

from games.rules import GAMES
from games.rules.game import AnyGame
from games.rules.setup import Options

OWN_FLAGS = ("hands", "partners")


def add_flags(parser: ArgumentParser, *, tournament: bool = False) -> None:
    """A tournament still reads the flags that it cannot have, so as to say why not."""
    for name, games in _games_by_option().items():
        usual, words = _usual(games[0], name), _description(games[0], name)
        barred = tournament and name in games[0].casual_options
        about = f"{words} ({'not in tournaments' if barred else _only(games)})".lstrip()
        how: dict[str, Any] = {"type": int, "metavar": "N"}
        if isinstance(usual, bool):
            how = {"action": "store_const", "const": not usual}
        parser.add_argument(_flag(games[0], name), dest=name, help=about, **how)


def options_of(
    parser: ArgumentParser, arguments: Namespace, rules: AnyGame, *, tournament: bool = False
) -> Options:
    """Ends the command with the reason if an option is another game's, or out of its range."""
    given = {
        name: value
        for name in _games_by_option()
        if (value := getattr(arguments, name)) is not None
    }
    for name, value in given.items():
        games = _games_by_option()[name]
        flag = _flag(games[0], name)
        if not (arguments.game and rules in games):
            parser.error(f"{flag} needs --game {' or '.join(each.name for each in games)}")
        if tournament and name in rules.casual_options:
            parser.error(f"{flag} is not for tournaments, whose tables play all their hands")
        try:
            convert({name: value}, rules.options_type)
        except ValidationError as error:
            parser.error(f"argument {flag}: {error}")
    partners = arguments.partners and "partners" in rules.option_names
    return rules.options_type(hands=arguments.hands, partners=partners, **given)


def chosen(rules: AnyGame, options: Options) -> dict[str, Any]:
    """The house rules that differ from the usual game."""
    values = {name: getattr(options, name, _usual(rules, name)) for name in rules.option_names}
    return {
        name: value
        for name, value in values.items()
        if name not in OWN_FLAGS and value != _usual(rules, name)
    }


def _games_by_option() -> dict[str, list[AnyGame]]:
    found: dict[str, list[AnyGame]] = {}
    for rules in GAMES.values():
        for name in rules.option_names:
            if name not in OWN_FLAGS:
                found.setdefault(name, []).append(rules)
    return found


def _usual(rules: AnyGame, name: str) -> object:
    return getattr(rules.options_type(), name)


def _flag(rules: AnyGame, name: str) -> str:
    return f"--{'no-' if _usual(rules, name) is True else ''}{name.replace('_', '-')}"


def _description(rules: AnyGame, name: str) -> str:
    hint = get_type_hints(rules.options_type, include_extras=True)[name]
    return "".join(each.description or "" for each in get_args(hint) if isinstance(each, Meta))


def _only(games: list[AnyGame]) -> str:
    return f"{', '.join(rules.name for rules in games)} only"
