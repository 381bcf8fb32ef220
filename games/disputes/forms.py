from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.disputes import moments
from games.disputes.models import MOST_TEXT_LENGTH, Report
from games.matches.models import Seat


class WritingField(forms.CharField):
    def __init__(self, label: Any, rows: int = 4, **options: Any) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(label=label, max_length=MOST_TEXT_LENGTH, widget=widget, **options)

    def to_python(self, value: Any) -> str | None:
        # A browser counts a line break as one character, and sends it as two.
        return super().to_python(value.replace("\r\n", "\n") if value else value)


class ReportForm(forms.Form):
    """The deal and the move are typed from 1, and cleaned to count from 0."""

    kind = forms.ChoiceField(
        label=_("What is it about?"),
        choices=[(k, k.label) for k in Report.Kind if k not in Report.OUTSIDE_A_MATCH],
        widget=forms.RadioSelect,
    )
    concerns = forms.TypedMultipleChoiceField(
        label=_("Whom does it concern?"),
        help_text=_("They are not told who reported them."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    deal = forms.IntegerField(label=pgettext_lazy("moment", "Deal"), min_value=1, required=False)
    move = forms.IntegerField(label=pgettext_lazy("moment", "Move"), min_value=1, required=False)
    text = WritingField(_("What happened?"))

    def __init__(self, seat: Seat, data: QueryDict | None, moment: QueryDict) -> None:
        self.moves = moments.moves_by_deal(seat.match)
        super().__init__(data, initial=self._moment(seat, moment), label_suffix="")
        seats = {str(other.pk): other for other in seat.match.seats.all()}
        concerns = cast(forms.TypedMultipleChoiceField, self.fields["concerns"])
        concerns.choices = [(key, str(other)) for key, other in seats.items()]
        concerns.coerce = seats.get

    def _moment(self, seat: Seat, query: QueryDict) -> dict[str, int | None]:
        """The moment that the link names, else the present one of a running match."""
        given = {name: query.get(name, "") for name in ("deal", "move")}
        named = {k: int(v) + 1 for k, v in given.items() if v.isdecimal() and len(v) < 6}
        if named or seat.match.ended_at:
            return {**named}
        return {"deal": len(self.moves), "move": self.moves[-1] or None}

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        deal, move = data.get("deal"), data.get("move")
        if deal and deal > len(self.moves):
            words = gettext("The last deal of this match is number %(last)d.")
            self.add_error("deal", words % {"last": len(self.moves)})
        elif move and not deal:
            self.add_error("deal", gettext("Say which deal that move was in."))
        elif move and deal and move > self.moves[deal - 1]:
            words = gettext("The last move of that deal is number %(last)d.")
            self.add_error("move", words % {"last": self.moves[deal - 1]})
        return {**data, "deal": deal - 1 if deal else None, "move": move - 1 if move else None}


class ConductReportForm(forms.Form):
    text = WritingField(_("What is wrong with it?"), rows=3, label_suffix="")


class AnswerForm(forms.Form):
    text = WritingField(_("Your answer"), rows=3, label_suffix="")


class AppealForm(forms.Form):
    text = WritingField(_("Why is the ruling wrong?"), label_suffix="")
