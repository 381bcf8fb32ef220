from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.matches.admin import TermsAdmin
from games.rooms.models import Room
from kagitoyna.core.admin import column, link_to


@admin.register(Room)
class RoomAdmin(TermsAdmin):
    list_display = ("short_code", "game_name", "players", "is_rated", "opened", "closed", "played")
    list_filter = TermsAdmin.TERM_FILTERS
    search_fields = ("code", "seats__user__username", "seats__user__guest_name", "match__code")
    search_help_text = _("A player's name or a code.")
    fields = ("hosted_by", "players", *TermsAdmin.TERMS, "opened", "closed", "played")

    opened = column("created_at", pgettext_lazy("time", "Opened"))
    closed = column("closed_at", pgettext_lazy("time", "Closed"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        rooms = super().get_queryset(request).select_related("match").defer("match__live")
        return rooms.prefetch_related("seats__user")

    @admin.display(description=_("Players"))
    def players(self, room: Room) -> str:
        return ", ".join(str(seat) for seat in room.seats.all())

    @admin.display(description=_("Host"))
    def hosted_by(self, room: Room) -> str:
        return link_to(room.host, room.host and room.host.shown_name)

    @admin.display(description=_("match"))
    def played(self, room: Room) -> str:
        return link_to(room.match)
