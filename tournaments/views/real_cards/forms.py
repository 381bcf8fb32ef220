"""What the desk's buttons may send."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.rooms.forms import CheckedForm
from tournaments.engine.scoring import Sitting
from tournaments.models import MOST_TEXT_LENGTH
from tournaments.reporting.room import Column
from tournaments.running.real_cards.rounds import Place
from tournaments.running.typed_results import MOST_SCORE
from tournaments.views.forms import MOST_ID, LineField, TableForm

# Far more than a name may have, so that `clean_name` is the one to say how long that is.
MOST_TYPED = 500


def _count(**more: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=MOST_ID, **more)


class NameForm(CheckedForm):
    name = forms.CharField(label=_("Name"), max_length=MOST_TYPED)


class NewcomerForm(NameForm):
    partner = forms.CharField(label=_("Their partner"), max_length=MOST_TYPED, required=False)


class PersonForm(CheckedForm):
    person_id = _count(label=_("Name"))


class RenamingForm(PersonForm, NameForm):
    pass


class SubstitutionForm(RenamingForm):
    keeps_points = forms.BooleanField(required=False)


class ClaimForm(CheckedForm):
    claim_id = _count()


class RoundForm(CheckedForm):
    number = _count()


class DrawForm(RoundForm):
    fill_ins = forms.NullBooleanField(required=False)


class RedrawForm(CheckedForm):
    redraws = _count()
    fill_ins = forms.NullBooleanField(required=False)


class RoundsForm(CheckedForm):
    rounds = _count(label=_("Rounds"))


class AcceptanceForm(TableForm):
    version = _count()
    replaces = _count()
    reason = LineField(label=_("Reason"), max_length=MOST_TEXT_LENGTH, required=False)


class SwapForm(CheckedForm):
    """A place is an entrant's id, or `table.side` for an empty chair."""

    places = forms.Field(label=_("Seats"), required=False, widget=forms.MultipleHiddenInput)

    def clean_places(self) -> list[Place]:
        places: list[Place] = []
        for given in self.cleaned_data["places"] or ():
            if not (found := re.fullmatch(r"([0-9]{1,4})\.([0-9])|([0-9]{1,18})", given)):
                raise ValidationError(_("Mark two places, at least one of them with a name."))
            places.append(int(found[3]) if found[3] else (int(found[1]), int(found[2])))
        return places


class ScoreField(forms.IntegerField):
    def __init__(self, label: str) -> None:
        super().__init__(label=label, min_value=-MOST_SCORE, max_value=MOST_SCORE, required=False)


class TotalsForm(forms.Form):
    """A slip's last line. `seating` and `replaces` say which table and result the page showed."""

    seating = forms.CharField(widget=forms.HiddenInput)
    replaces = _count(widget=forms.HiddenInput)
    absent = forms.TypedMultipleChoiceField(
        label=_("Did not come, or left in mid-match"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They are last at the table, and get 0 points."),
    )
    void = forms.BooleanField(
        label=_("Void this table"), required=False, help_text=_("Nobody at it gets points.")
    )
    reason = LineField(
        label=_("Reason for the correction"),
        max_length=MOST_TEXT_LENGTH,
        required=False,
        help_text=_("Everyone can read it, and it cannot be erased. Leave names out."),
    )

    def __init__(self, *args: Any, sitting: Sitting, columns: list[Column], **more: Any) -> None:
        super().__init__(*args, **more)
        self.label_suffix = ""
        self.sitting, self.columns = sitting, columns
        self.initial["seating"] = ",".join(str(side.entrant) for side in sitting.sides)
        choice: Any = self.fields["absent"]
        choice.choices = [(at, side.name) for at, side in enumerate(sitting.sides) if side.entrant]
        for at, column in enumerate(columns):
            self.fields[f"total_{at}"] = ScoreField(" & ".join(p.name for p in column.places))

    def scores(self) -> list[forms.BoundField]:
        return [self[f"total_{at}"] for at in range(len(self.columns))]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("seating") != self.initial["seating"]:
            raise ValidationError(_("The seats at this table have changed. Open it again."))
        absent = {self.sitting.sides[side].entrant for side in given.get("absent", ())}
        for score, column in zip(self.scores(), self.columns, strict=True):
            is_needed = not given.get("void") and column.places[0].entrant not in absent
            if is_needed and given.get(score.name, 0) is None:
                self.add_error(score.name, _("Type the total, with a minus if it is below 0."))
        return given

    def result(self) -> dict[str, Any]:
        """For `results.type_totals`."""
        by_seat = {
            seat: self.cleaned_data[score.name] or 0
            for score, column in zip(self.scores(), self.columns, strict=True)
            for seat in column.seats
        }
        more = {name: self.cleaned_data[name] for name in ("absent", "void", "replaces", "reason")}
        return {"totals": [by_seat[seat] for seat in sorted(by_seat)], **more}
