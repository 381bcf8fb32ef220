"""The settings of a tournament, and what each button may send."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User, game_choices
from games.matches.clock.timing import USUAL_TURN_SECONDS
from games.rooms import options
from games.rooms.forms import TURN_SECONDS, CheckedForm
from games.rules import GAMES
from games.rules.game import AnyGame
from kagitoyna.core.text import one_line
from tournaments.engine import valid_settings
from tournaments.models import MOST_TEXT_LENGTH, Tournament

# The form is filled in to the minute, and filling it in takes a few.
JUST_NOW = timedelta(minutes=5)
FURTHEST_START = timedelta(days=365)
MOST_ID = 2**62
MOST_EXTRA_MINUTES = 180

known_zones = cache(available_timezones)


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


def number_field(name: str, label: Any, **more: Any) -> forms.IntegerField:
    least, most = valid_settings.RANGES[name]
    return forms.IntegerField(label=label, min_value=least, max_value=most, **more)


def _all_cuts() -> list[int]:
    """Of every game, alone and in pairs. Which of them fit is checked on saving."""
    sizes = {
        len(rules.sides(rules.options_type(partners=partners)))
        for rules in GAMES.values()
        for partners in (False, True)
    }
    return sorted({cut for size in sizes for cut in valid_settings.cuts_for(size)})


def _help_by_game() -> dict[str, str]:
    def games(fits: Callable[[AnyGame], bool]) -> dict[str, str]:
        return {"games": ", ".join(rules.title for rules in GAMES.values() if fits(rules))}

    pairs = _("%(games)s only. Players enter as pairs.")
    fouls = _("Matters in %(games)s only.")
    duplicate = _("%(games)s, Swiss or league: all tables get the same deals, so luck counts less.")
    return {
        "partners": pairs % games(lambda rules: "partners" in rules.option_names),
        "fouls": fouls % games(lambda rules: "fouls" in rules.option_names),
        "duplicate": duplicate % games(lambda rules: rules.duplicable),
    }


def _house_rule_fields() -> dict[str, forms.Field]:
    """Every game's own options, each saying which games it is for."""
    fields: dict[str, forms.Field] = {}
    for rules in GAMES.values():
        for name, field in options.fields_of(rules).items():
            if name not in (*TournamentForm.base_fields, *rules.casual_options):
                games = ", ".join(one.title for one in GAMES.values() if name in one.option_names)
                only = _("Matters in %(games)s only.") % {"games": games}
                field.help_text = f"{field.help_text} {only}".strip()
                fields[name] = field
    return fields


class TournamentForm(forms.Form):
    name = LineField(label=_("Tournament name"), max_length=60)
    description = forms.CharField(
        label=_("Description"), max_length=1000, required=False, widget=forms.Textarea({"rows": 2})
    )
    real_cards = forms.BooleanField(
        label=_("Played with real cards, in a room"),
        required=False,
        help_text=_("Players need no account. You start each round and take the results."),
    )
    game = forms.ChoiceField(label=_("Game"), choices=game_choices)
    partners = forms.BooleanField(label=_("Partners"), required=False)
    fouls = forms.BooleanField(label=_("With fouls"), required=False, initial=True)
    format = forms.ChoiceField(
        label=_("Format"),
        choices=Tournament.Format,
        help_text=_(
            "Swiss seats those of near standing together. A league has everyone meet as many "
            "people as possible. In a knockout, the best of each table go on."
        ),
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        min_value=1,
        max_value=valid_settings.MOST_ROUNDS,
        initial=3,
        required=False,
        help_text=_("A knockout takes as many as it needs."),
    )
    cut = forms.TypedChoiceField(
        label=_("Top cut"),
        coerce=int,
        required=False,
        choices=lambda: [
            (0, _("No top cut")),
            *((size, _("The best %(size)d") % {"size": size}) for size in _all_cuts()),
        ],
        help_text=_("They go on to a knockout after the last round."),
    )
    duplicate = forms.BooleanField(label=_("Duplicate"), required=False)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=_("Check-in opens 30 minutes before the start."),
    )
    zone = forms.CharField(widget=forms.HiddenInput, required=False, initial=settings.TIME_ZONE)
    hands = number_field("hands", _("Number of hands"), initial=5)
    turn_seconds = forms.TypedChoiceField(
        label=_("Turn time"),
        coerce=int,
        initial=USUAL_TURN_SECONDS,
        choices=lambda: [(s, _("%(seconds)d seconds") % {"seconds": s}) for s in TURN_SECONDS],
    )
    round_minutes = number_field(
        "round_minutes",
        _("Round time (minutes)"),
        required=False,
        help_text=_("Then bots finish the slow tables. Leave it empty to suit the hands."),
    )
    break_seconds = number_field("break_seconds", _("Break (seconds)"), initial=60)
    cap = number_field("cap", _("Most entrants"), initial=64, help_text=_("A pair counts as one."))
    private = forms.BooleanField(
        label=_("By link only"), required=False, help_text=_("Not shown in the list.")
    )
    rated = forms.BooleanField(label=_("For points"), required=False)

    def __init__(self, *args: Any, by: User, **more: Any) -> None:
        super().__init__(*args, **more)
        self.label_suffix = ""
        for name, words in _help_by_game().items():
            self.fields[name].help_text = words
        self.house_rules = _house_rule_fields()
        self.fields.update(self.house_rules)
        for name in ("partners", "fouls", *self.house_rules):
            games = (game for game, rules in GAMES.items() if name in rules.option_names)
            self.fields[name].widget.attrs["data-games"] = " ".join(games)
        if not by.is_staff:
            self.fields["rated"].widget = forms.HiddenInput()

    def house_rule_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.house_rules]

    @property
    def zone_name(self) -> str:
        given = self.data.get("zone")
        return given if given in known_zones() else settings.TIME_ZONE

    def full_clean(self) -> None:
        with timezone.override(self.zone_name):
            super().full_clean()

    def clean_starts_at(self) -> datetime:
        start, now = self.cleaned_data["starts_at"], timezone.now()
        if self.data.get("zone", "") not in ("", self.zone_name):
            words = _("Your time zone is not known here. Give the time in %(zone)s.")
            raise ValidationError(words % {"zone": self.zone_name})
        # In a room the start is only a word to the players, and a night may be typed in afterwards.
        in_a_room = self.cleaned_data.get("real_cards")
        if start < now - (FURTHEST_START if in_a_room else JUST_NOW):
            raise ValidationError(_("The start time is in the past."))
        if start > now + FURTHEST_START:
            raise ValidationError(_("The start may be a year ahead at most."))
        return start if in_a_room else max(start, now)

    def clean_game(self) -> str:
        game = self.cleaned_data["game"]
        if reasons := options.casual_faults(GAMES[game], self.data):
            raise ValidationError(list(reasons.values()))
        return str(game)

    def chosen(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in self.base_fields if name != "zone"}
        terms = options.as_terms(GAMES[chosen["game"]], self.cleaned_data)
        chosen["house_rules"] = terms["house_rules"]
        if chosen["format"] == Tournament.Format.KNOCKOUT or not chosen["rounds"]:
            chosen["rounds"] = 0
        if chosen["real_cards"]:
            chosen["duplicate"] = chosen["rated"] = False
        chosen["cut"] = chosen["cut"] or 0
        rules = GAMES[chosen["game"]]
        chosen["fouls"] |= "fouls" not in rules.option_names
        # The tick says nothing of a game that is always played in pairs.
        chosen["partners"] &= not rules.has_partners(rules.options_type())
        return chosen


class EntryForm(CheckedForm):
    """Every button of an entrant."""

    partner = forms.CharField(label=_("Your partner's user name"), required=False, max_length=150)
    entrant = forms.IntegerField(min_value=0, max_value=MOST_ID, required=False)
    seed = forms.CharField(required=False, max_length=64)

    def clean_partner(self) -> User | None:
        if not (name := self.cleaned_data["partner"]):
            return None
        partner = User.objects.named(name)
        if partner is None:
            raise ValidationError(_("No account has that name."))
        return partner


class ReasonForm(CheckedForm):
    reason = LineField(label=_("Reason"), max_length=MOST_TEXT_LENGTH, required=False)


class EntrantForm(CheckedForm):
    entrant_id = forms.IntegerField(min_value=0, max_value=MOST_ID)


class RemovalForm(EntrantForm, ReasonForm):
    pass


class TableForm(CheckedForm):
    table_id = forms.IntegerField(min_value=0, max_value=MOST_ID)


class ExtensionForm(CheckedForm):
    minutes = forms.IntegerField(
        label=_("Minutes to add"), min_value=1, max_value=MOST_EXTRA_MINUTES, initial=5
    )


class AnnouncementForm(CheckedForm):
    text = LineField(label=_("Announcement"), max_length=MOST_TEXT_LENGTH)
