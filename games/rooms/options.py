"""A game's options as form fields, as a table's terms and as badges, all from its `options_type`.

A game words an option of its own with `Annotated[bool, Meta(title=…, description=…)]`, in English.
"""

from functools import cache
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec import inspect, structs

from games.matches.models import Terms
from games.rules.game import AnyGame
from games.rules.setup import Options

# The label and the hint of the options that any game may offer.
COMMON_WORDS = {
    "hands": (gettext_noop("Number of hands"), ""),
    "partners": (
        gettext_noop("Partners"),
        gettext_noop("Seats that face each other play together."),
    ),
    "fouls": (
        gettext_noop("With fouls"),
        gettext_noop("A failed opening or a wrong discard costs 10."),
    ),
}


class Option(NamedTuple):
    name: str
    type: inspect.Type
    default: Any
    label: str
    hint: str

    def field(self) -> forms.Field:
        """Only `hands` must be sent, so that a game can gain an option."""
        common: dict[str, Any] = {
            "label": _(self.label),
            "help_text": self.hint and _(self.hint),
            "initial": self.default,
            "required": self.name == "hands",
        }
        match self.type:
            case inspect.BoolType():
                return forms.BooleanField(**common)
            case inspect.IntType(ge=least, le=most):
                return forms.IntegerField(min_value=least, max_value=most, **common)
            case inspect.LiteralType(values=values):
                choices, kind = [(value, _(str(value))) for value in values], type(values[0])
                return forms.TypedChoiceField(
                    choices=choices, coerce=kind, empty_value=None, **common
                )
        raise TypeError(f"The option {self.name} must be a bool, an int or a Literal")


@cache
def offered_by(rules: AnyGame) -> list[Option]:
    described = inspect.type_info(rules.options_type)
    assert isinstance(described, inspect.StructType)
    return [_option(field) for field in described.fields if field.name in rules.option_names]


def as_terms(rules: AnyGame, chosen: dict[str, Any]) -> dict[str, Any]:
    """Fields of `Terms`. An option that the game lacks keeps its default, whatever was sent."""
    usual = structs.asdict(rules.options_type())
    given = {name: chosen[name] for name in rules.option_names if chosen.get(name) is not None}
    columns = {name: given.pop(name, usual[name]) for name in Options.__struct_fields__}
    return columns | {"house_rules": {k: v for k, v in given.items() if v != usual[k]}}


def as_form_data(rules: AnyGame, options: Options) -> dict[str, str]:
    """What the form sends for these options. An unticked box sends nothing."""
    values = {name: getattr(options, name) for name in rules.option_names}
    return {k: "on" if v is True else str(v) for k, v in values.items() if v is not False}


def badges(terms: Terms) -> list[str]:
    """How a table differs from the game as it comes, apart from its length."""
    words = [_("Partners")] if terms.rules.has_partners(terms.options) else []
    words += [] if terms.fouls else [_("No fouls")]
    for option in offered_by(terms.rules):
        if option.name in terms.house_rules:
            value, label = terms.house_rules[option.name], _(option.label)
            shown = _("No") if value is False else _(str(value))
            words.append(label if value is True else f"{label}: {shown}")
    return words


def _option(field: inspect.Field) -> Option:
    label, hint = COMMON_WORDS.get(field.name, (field.name, ""))
    kind = field.type
    if isinstance(kind, inspect.Metadata):
        words = kind.extra_json_schema or {}
        kind, label, hint = kind.type, words.get("title", label), words.get("description", hint)
    return Option(field.name, kind, field.default, label, hint)
