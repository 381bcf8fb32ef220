from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.disputes import moderators, walkouts
from games.disputes.models import Act, Ruling, WalkOut
from kagitoyna.core.admin import ReadOnlyAdmin, choice_filter, column, link_to, yes_no_filter


class CaseLogAdmin(ReadOnlyAdmin):
    when = column("at", _("Time"))
    by = column("moderator", _("Moderator"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # A case about one's own contest is closed to one, and so is what was done in it.
        own = moderators.closed_to(cast(User, request.user))
        return super().get_queryset(request).exclude(case__in=own)

    @admin.display(description=_("case"), ordering="case")
    def in_case(self, row: Act | Ruling) -> str:
        return link_to(row.case)


@admin.register(Ruling)
class RulingAdmin(CaseLogAdmin):
    list_display = ("when", "in_case", "by", "outcome", "why")
    list_filter = (choice_filter("kind", _("Kind"), Ruling.Kind.choices),)
    list_select_related = ("case__person", "moderator", "seat", "reverses__seat")
    search_fields = (
        "moderator__username",
        "seat__name",
        "reason",
        "case__match__code",
        "case__person__username",
    )
    ordering = ("-id",)

    why = column("reason", _("Reason"))

    @admin.display(description=_("ruling"))
    def outcome(self, ruling: Ruling) -> str:
        return str(ruling)


@admin.register(Act)
class ActAdmin(CaseLogAdmin):
    list_display = ("when", "by", "what", "in_case", "player", "outcome")
    list_filter = (choice_filter("kind", _("Kind"), Act.Kind.choices),)
    list_select_related = (
        "case",
        "moderator",
        "seat",
        "ruling__seat",
        "ruling__case__person",
        "ruling__reverses__seat",
    )
    search_fields = (
        "moderator__username",
        "seat__name",
        "case__match__code",
        "case__person__username",
    )

    what = column("kind", _("Kind"))
    player = column("seat", _("Player"))
    outcome = column("ruling", _("ruling"))


@admin.register(WalkOut)
class WalkOutAdmin(ReadOnlyAdmin):
    list_display = ("when", "player", "in_match", "time_out", "is_forgiven")
    list_filter = (yes_no_filter("forgiven", _("Forgiven")),)
    list_select_related = ("seat__match", "seat__user")
    search_fields = ("seat__name", "seat__match__code")
    actions = ("forgive",)

    when = column("at", _("Time"))
    time_out = column("minutes", _("Time-out in minutes"))
    is_forgiven = column("forgiven", _("Forgiven"), boolean=True)

    @admin.display(description=_("Player"))
    def player(self, walk_out: WalkOut) -> str:
        return link_to(walk_out.seat.user, str(walk_out.seat))

    @admin.display(description=_("match"))
    def in_match(self, walk_out: WalkOut) -> str:
        return link_to(walk_out.seat.match)

    def has_settle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(moderators.SETTLE)

    @admin.action(description=_("Forgive, and lift the time-out"), permissions=["settle"])
    @transaction.atomic
    def forgive(self, request: HttpRequest, queryset: QuerySet[WalkOut]) -> None:
        for walk_out in queryset:
            walkouts.forgive(cast(User, request.user), walk_out)
        self.message_user(request, _("Forgiven"))
