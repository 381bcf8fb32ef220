from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.disputes import effects
from games.disputes.forms import WritingField
from games.disputes.models import Case, Ruling
from games.matches.models import Seat

MOST_ADJUSTMENT = 1000

# The kinds of ruling that need each field.
NEEDED_BY = {
    "seat": effects.ON_A_PLAYER,
    "amount": (Ruling.Kind.ADJUST,),
    "hours": effects.FOR_A_TIME,
    "reverses": (Ruling.Kind.REVERSE,),
}


class RulingForm(forms.Form):
    """It takes any kind and any ruling of the case: `effects` says why one does not fit."""

    kind = forms.ChoiceField(
        label=pgettext_lazy("form", "Ruling"), choices=Ruling.Kind, widget=forms.RadioSelect
    )
    seat = forms.ModelChoiceField(
        Seat.objects.none(), label=_("Player"), required=False, widget=forms.RadioSelect
    )
    amount = forms.IntegerField(
        label=_("Points to add (negative to take away)"),
        min_value=-MOST_ADJUSTMENT,
        max_value=MOST_ADJUSTMENT,
        required=False,
    )
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        choices=Ruling.Term,
        coerce=int,
        initial=Ruling.Term.DAY,
        required=False,
    )
    reverses = forms.ModelChoiceField(
        Ruling.objects.none(),
        label=_("Ruling to reverse"),
        required=False,
        widget=forms.RadioSelect,
    )
    reason = WritingField(
        _("Reason"), rows=3, help_text=_("The players read this. Do not say who reported.")
    )

    def __init__(self, case: Case, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.case = case
        fields: dict[str, Any] = self.fields
        if case.match:
            fields["seat"].queryset = case.match.seats.exclude(user=None)
        else:
            del fields["seat"]
        fields["reverses"].queryset = case.rulings.all()
        standing = [(ruling.pk, str(ruling)) for ruling in effects.in_force(case)]
        fields["reverses"].widget.choices = standing
        fields["kind"].widget.choices = [(k.value, k.label) for k in effects.kinds_open_to(case)]
        if standing:
            fields["reverses"].initial = standing[-1][0]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name, kinds in NEEDED_BY.items():
            if data.get("kind") not in kinds or name not in self.fields:
                # The page hides such a field, so what it holds is a leftover.
                self.errors.pop(name, None)
                data[name] = None
            elif not data.get(name) and name not in self.errors:
                self.add_error(name, gettext("This kind of ruling needs this."))
        return data

    def ruling_by(self, moderator: User) -> Ruling:
        return Ruling(case=self.case, moderator=moderator, **self.cleaned_data)


class QuestionForm(forms.Form):
    seat = forms.ModelChoiceField(Seat.objects.none(), label=_("Player"), widget=forms.RadioSelect)
    text = WritingField(_("Question"), rows=2)

    def __init__(self, case: Case, data: QueryDict | None = None) -> None:
        super().__init__(data, prefix="ask", label_suffix="")
        fields: dict[str, Any] = self.fields
        if case.match:
            fields["seat"].queryset = case.match.seats.exclude(user=None)
