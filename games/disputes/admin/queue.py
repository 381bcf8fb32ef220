from datetime import timedelta
from typing import Any, cast

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.html import format_html
from django.utils.timesince import timesince
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from accounts.models import User
from games.disputes import moderators
from games.disputes.admin import desk
from games.disputes.models import Case, Report
from games.matches.models import Match
from kagitoyna.core.admin import ReadOnlyAdmin, choice_filter, column
from tournaments.reporting.for_moderators import in_running_tournament

SETTLED = Q(state__in=Case.SETTLED)


class AgeFilter(admin.SimpleListFilter):
    title, parameter_name = _("Waiting for"), "age"
    HOURS = {"1": _("Over an hour"), "24": _("Over a day"), "72": _("Over three days")}

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return self.HOURS.items()

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if (hours := self.value() or "") not in self.HOURS:
            return queryset
        since = timezone.now() - timedelta(hours=int(hours))
        return queryset.filter(~SETTLED, waiting_since__lt=since)


class HolderFilter(admin.SimpleListFilter):
    title, parameter_name = _("Moderator"), "holder"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("me", _("Claimed by me")), ("nobody", _("Not claimed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        holders = {"me": Q(moderator=request.user), "nobody": Q(moderator=None)}
        return queryset.filter(holders.get(self.value() or "", Q()))


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = _("Kind"), "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Report.Kind.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        reported = Report.objects.filter(kind=self.value()).values("case")
        return queryset.filter(pk__in=reported) if self.value() else queryset


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    list_display = ("case", "standing", "kinds", "waited", "players", "holder")
    list_filter = (
        choice_filter("state", pgettext_lazy("case", "State"), Case.State.choices),
        KindFilter,
        AgeFilter,
        HolderFilter,
    )
    search_fields = (
        "match__code",
        "match__seats__name",
        "reports__text",
        "person__username",
        "tournament__name",
        "club__name",
    )
    search_help_text = _("A player's name, a match's code, or words of a report.")
    id_lookups = ("match__seats__user",)
    show_full_result_count = True

    holder = column("moderator", _("Moderator"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        """What waits comes first: running tournaments, and then the longest wait."""
        urgent = Exists(Match.objects.filter(in_running_tournament(), case=OuterRef("pk")))
        own = moderators.closed_to(cast(User, request.user)).filter(pk=OuterRef("pk"))
        return (
            Case.objects.filter(~Exists(own))
            .annotate(settled=ExpressionWrapper(SETTLED, BooleanField()))
            .annotate(urgent=ExpressionWrapper(urgent & ~SETTLED, BooleanField()))
            .select_related("match", "moderator", "person", "tournament", "club")
            .defer("match__live")
            .prefetch_related("reports", "match__seats")
            .order_by("settled", "-urgent", "waiting_since")
        )

    def get_urls(self) -> list[URLPattern]:
        def opening(route: str, view: Any, name: str) -> URLPattern:
            return path(route, self.admin_site.admin_view(require_POST(view)), name=name)

        return [
            opening("open/<slug:code>/", desk.open_case, "disputes_case_open"),
            opening("open/person/<int:user_id>/", desk.open_person, "disputes_case_open_person"),
            opening(
                "open/tournament/<slug:code>/",
                desk.open_tournament,
                "disputes_case_open_tournament",
            ),
            opening("open/club/<slug:code>/", desk.open_club, "disputes_case_open_club"),
            *super().get_urls(),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("The queue of cases")})

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **more: Any) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        is_number = object_id.isdecimal() and len(object_id) < 19
        case = Case.objects.filter(pk=object_id).first() if is_number else None
        if case is None:
            raise Http404
        return desk.case_page(request, case)

    @admin.display(description=_("case"), ordering="pk")
    def case(self, case: Case) -> str:
        return f"{case}: {case.topic}"

    @admin.display(description=pgettext_lazy("case", "State"), ordering="state")
    def standing(self, case: Any) -> str:
        state = format_html('<span class="tag {}">{}</span>', case.state, case.get_state_display())
        if not case.urgent:
            return state
        return format_html('{} <span class="tag urgent">{}</span>', state, _("Tournament running"))

    @admin.display(description=_("Kind"))
    def kinds(self, case: Case) -> str:
        return ", ".join(dict.fromkeys(str(report) for report in case.reports.all()))

    @admin.display(description=_("Waiting for"), ordering="waiting_since")
    def waited(self, case: Case) -> str:
        return "" if case.is_settled else timesince(case.waiting_since, depth=1)

    @admin.display(description=_("Players"))
    def players(self, case: Case) -> str:
        if case.person:
            return case.person.shown_name
        return ", ".join(str(seat) for seat in case.disputed_match.seats.all() if seat.user_id)
