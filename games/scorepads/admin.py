from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.scorepads.models import Pad
from kagitoyna.core.admin import ReadOnlyAdmin


@admin.register(Pad)
class PadAdmin(ReadOnlyAdmin):
    """For taking down a pad that somebody complains of. Its write link is not shown."""

    list_display = fields = ("code", "title", "game", "players")
    search_fields = ("code", "title")
    ordering = ("-changed_at",)
    actions = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("scorepads.delete_pad") and not (obj and obj.managed)

    @admin.display(description=_("Players"))
    def players(self, pad: Pad) -> str:
        return ", ".join(pad.names)
