from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.names import alike
from games.matches.table.words import compass
from games.rooms.forms import OptionsForm
from games.rules import GAMES
from games.rules.paper import papers
from games.rules.setup import Options
from games.scorepads.layout import LAYOUTS
from games.scorepads.models import Pad
from kagitoyna.core.text import one_line

MOST_TYPED_LENGTH = 60


class LineField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
        super().__init__(required=False, widget=widget, **options)

    def clean(self, value: Any) -> str:
        return one_line(super().clean(value))


class PadForm(OptionsForm):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(name, GAMES[name].title) for name in papers()],
        widget=forms.RadioSelect,
    )
    title = LineField(label=_("Heading (optional)"), max_length=MOST_TYPED_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["name"]
        for seat in range(max(rules.seats for rules in GAMES.values())):
            label = _("Player %(number)d") % {"number": seat + 1}
            self.fields[f"seat{seat}"] = LineField(label=label, max_length=MOST_TYPED_LENGTH)

    def option_fields(self) -> list[tuple[forms.BoundField, list[str]]]:
        asked = [
            (field, [game for game in games if game in papers() and _counts(game, field.name)])
            for field, games in super().option_fields()
        ]
        return [(field, games) for field, games in asked if games]

    def seat_fields(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each with the games that have that seat."""
        names = [name for name in self.fields if name.startswith("seat")]
        return [
            (self[name], [game for game, rules in GAMES.items() if seat < rules.seats])
            for seat, name in enumerate(names)
        ]

    def clean(self) -> None:
        for seat, name in enumerate(names := self.names):
            if any(alike(name, other) for other in names[:seat]):
                words = _("Two players have this name. Add a letter to tell them apart.")
                self.add_error(f"seat{seat}", words)

    @property
    def names(self) -> list[str]:
        """A seat with no name is called by where it is."""
        bearings = compass(self.rules.seats).values()
        return [self.cleaned_data.get(f"seat{at}") or each for at, each in enumerate(bearings)]

    @property
    def options(self) -> Options:
        terms = self.options_for(self.rules.name)
        chosen = terms.pop("house_rules") | terms
        return self.rules.options_type(
            **{name: value for name, value in chosen.items() if _counts(self.rules.name, name)}
        )


def _counts(game: str, option: str) -> bool:
    return option not in LAYOUTS[game].idle_options


def initial_of(pad: Pad) -> dict[str, Any]:
    seats = {f"seat{seat}": name for seat, name in enumerate(pad.names)}
    options = {name: getattr(pad.options, name) for name in pad.rules.option_names}
    return {"game": pad.game, "title": pad.title, **options, **seats}
