"""To look up. A moderator changes a club through a case."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from kagitoyna.core.admin import ReadOnlyAdmin


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ("name", "owner", "seen_by", "founded_at")
    list_filter = ("seen_by",)
    list_select_related = ("owner",)
    search_fields = ("name", "code", "owner__username")
    ordering = ("-founded_at",)
    fields = (*list_display, "description", "pages")

    @admin.display(description=_("Pages"))
    def pages(self, club: Club) -> str:
        report = reverse("disputes:report_club", args=[club.code])
        links = club.get_absolute_url(), _("Club"), report, _("Open a case")
        return format_html('<a href="{}">{}</a> · <a href="{}">{}</a>', *links)
