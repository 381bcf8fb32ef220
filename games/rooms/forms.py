from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import MOST_NAME_LENGTH, game_choices
from accounts.names import clean_display_name
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.matches.models import Level
from games.rooms import options
from games.rules import GAMES
from kagitoyna.core.errors import Refused

TURN_SECONDS = (10, 15, 20, 30, 45, 60, 90, 120)


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {"maxlength": MOST_NAME_LENGTH, "autocomplete": "nickname"}
        widget = forms.TextInput(attrs)
        super().__init__(label=_("Your name"), required=False, widget=widget, **options)

    def clean(self, value: Any) -> str:
        return clean_display_name(super().clean(value))


class CheckedForm(forms.Form):
    def checked(self) -> dict[str, Any]:
        """The cleaned data, for a form that is a button and has no place to show an error."""
        for name, errors in self.errors.items():
            label = self.fields[name].label if name in self.fields else None
            raise Refused(f"{label or name}: {errors[0]}")
        return self.cleaned_data


class OptionsForm(CheckedForm):
    """Has a field for every option of every game, as the chosen game describes it if it does."""

    name = NameField()

    def __init__(self, *args: Any, game: str | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        named = game or self.data.get("game") or self.initial.get("game") or ""
        self.rules = GAMES.get(named) or next(iter(GAMES.values()))
        self.initial["game"] = self.rules.name
        for rules in (*GAMES.values(), self.rules):
            self.fields.update(options.fields_of(rules))

    def option_fields(self) -> list[tuple[forms.BoundField, list[str]]]:
        """Each with the games that offer it."""
        names = dict.fromkeys(name for rules in GAMES.values() for name in rules.option_names)
        return [
            (self[name], [game for game, rules in GAMES.items() if name in rules.option_names])
            for name in names
        ]

    def options_for(self, game: str) -> dict[str, Any]:
        return options.as_terms(GAMES[game], self.cleaned_data)


class QuickForm(OptionsForm):
    level = forms.ChoiceField(
        label=_("Opponents"), choices=Level, initial=Level.ORTA, widget=forms.RadioSelect
    )
    ticket = forms.CharField(required=False, max_length=200)
    seed = forms.CharField(required=False, max_length=64)


class RoomForm(OptionsForm):
    game = forms.ChoiceField(label=_("Game"), choices=game_choices, widget=forms.RadioSelect)
    turn_seconds = forms.TypedChoiceField(
        label=_("Turn time"),
        coerce=lambda seconds: int(seconds) or None,
        initial=USUAL_TURN_SECONDS,
        choices=lambda: [
            *((s, _("%(seconds)d seconds") % {"seconds": s}) for s in TURN_SECONDS),
            (0, _("No clock")),
        ],
    )
    rated = forms.BooleanField(label=_("For points"), required=False)
    private = forms.BooleanField(label=_("By invitation link only"), required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("turn_seconds", 1) is None and (data.get("rated") or not data.get("private")):
            words = _("Only a table by invitation, and without points, can go without a clock.")
            self.add_error("turn_seconds", words)
        if self.cleaned_data.get("rated"):
            for name, reason in options.casual_faults(self.rules, self.cleaned_data).items():
                self.add_error(name, reason)
        return self.cleaned_data

    def casual_options(self) -> set[str]:
        return {name for rules in GAMES.values() for name in rules.casual_options}

    def terms(self) -> dict[str, Any]:
        own = {
            name: self.cleaned_data[name] for name in ("game", "turn_seconds", "rated", "private")
        }
        return own | self.options_for(own["game"])


class SeatForm(CheckedForm):
    """Every button of a waiting room."""

    name = NameField()
    index = forms.IntegerField(label=_("Seat"), min_value=0, max_value=99, required=False)
    seat = forms.IntegerField(label=_("Seat"), min_value=0, max_value=2**62, required=False)
    person = forms.IntegerField(min_value=0, max_value=2**62, required=False)
    level = forms.ChoiceField(label=_("Bots' level"), choices=Level, required=False)
    seed = forms.CharField(required=False, max_length=64)
