from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import game_choices
from clubs.models import (
    MOST_DESCRIPTION_LENGTH,
    MOST_NIGHTS,
    MOST_TITLE_LENGTH,
    Club,
    Member,
    Season,
    usual_zone,
    zone_choices,
)
from clubs.seasons import planning
from games.rooms.forms import CheckedForm
from kagitoyna.core.text import one_line
from tournaments.views.forms import MOST_ID, LineField, TournamentForm

# Far more than a name may have, so that `clean_name` is the one to say how long that is.
MOST_TYPED = 500


class PlainForm(forms.Form):
    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        self.label_suffix = ""


class ClubForm(PlainForm):
    name = LineField(label=_("Club name"), max_length=MOST_TITLE_LENGTH)
    description = forms.CharField(
        label=_("Description"),
        max_length=MOST_DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Who you are, and where and when you meet."),
    )
    seen_by = forms.ChoiceField(
        label=_("Who sees the club"),
        choices=Club.SeenBy,
        initial=Club.SeenBy.LINK,
        widget=forms.RadioSelect,
        help_text=_("Its names and results. A member with no account can only look by a link."),
    )
    by_approval = forms.BooleanField(
        label=_("Joining needs approval"),
        required=False,
        help_text=_("Otherwise anyone with the link can join."),
    )
    zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=zone_choices,
        initial=usual_zone,
        help_text=_("Weekly events keep their hour in it."),
    )

    def clean_description(self) -> str:
        return "\n".join(map(one_line, self.cleaned_data["description"].splitlines()))


class FoundingForm(ClubForm):
    game = forms.ChoiceField(
        label=_("Game"), choices=game_choices, help_text=_("Of the club's table. It can change.")
    )

    field_order = ["name", "description", "game"]


class ClosingForm(PlainForm):
    name = LineField(label=_("Type the club's name to confirm"), max_length=MOST_TYPED)


class SeasonForm(PlainForm):
    name = LineField(label=_("Season name"), max_length=MOST_TITLE_LENGTH)
    nights = forms.IntegerField(
        label=_("Number of nights"),
        min_value=1,
        max_value=MOST_NIGHTS,
        initial=10,
        help_text=_("The champion is known when so many have been played."),
    )
    best = forms.IntegerField(
        label=_("Nights that count"),
        min_value=1,
        max_value=MOST_NIGHTS,
        required=False,
        help_text=_("Only each member's best nights are added up. Leave it empty to count all."),
    )

    def clean_best(self) -> int | None:
        best = self.cleaned_data["best"]
        if best and best > self.cleaned_data.get("nights", best):
            raise ValidationError(_("No more nights can count than the season has."))
        return best


class RunningSeasonForm(SeasonForm):
    ended_early = forms.BooleanField(
        label=_("End the season now"),
        required=False,
        help_text=_("The leader becomes the champion. You can undo this."),
    )


class EventForm(PlainForm):
    """An event's place in its club."""

    season = forms.ModelChoiceField(
        Season.objects.none(), label=_("Season"), required=False, empty_label=_("No season")
    )
    members_only = forms.BooleanField(
        label=_("Members only"),
        required=False,
        initial=True,
        help_text=_("Others cannot enter by themselves."),
    )
    weekly = forms.BooleanField(
        label=_("Repeat every week"),
        required=False,
        help_text=_("Each is made a week ahead, until the season has all its nights."),
    )

    def offer_seasons(self, club: Club, own: int | None = None) -> None:
        fitting = Q(pk__in=planning.with_room(club).values("pk")) | Q(pk=own)
        field: Any = self.fields["season"]
        field.queryset = club.seasons.filter(fitting)


class NewEventForm(TournamentForm, EventForm):
    pass


class EntrantsForm(PlainForm):
    members = forms.TypedMultipleChoiceField(
        coerce=int,
        error_messages={
            "required": _("Tick at least one name."),
            "invalid_choice": _("That name is no longer on the club's list."),
        },
    )
    here = forms.BooleanField(label=_("They are here: check them in too"), required=False)

    def __init__(self, data: Any, listed: list[Member]) -> None:
        super().__init__(data)
        field: Any = self.fields["members"]
        field.choices = [(member.pk, member.name) for member in listed]


class NameForm(CheckedForm):
    name = forms.CharField(label=_("Your name in the club"), max_length=MOST_TYPED, required=False)


class MemberForm(CheckedForm):
    member_id = forms.IntegerField(min_value=0, max_value=MOST_ID)


class RenamingForm(MemberForm):
    name = forms.CharField(label=_("Name"), max_length=MOST_TYPED)


class ApplicationForm(CheckedForm):
    application_id = forms.IntegerField(min_value=0, max_value=MOST_ID)


class ApprovalForm(ApplicationForm):
    member_id = forms.IntegerField(min_value=0, max_value=MOST_ID, required=False)
