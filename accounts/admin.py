"""Only a superuser changes an account, so no other permission can be turned into more of them."""

from typing import Any

from allauth.account import admin as allauth_admin
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import LedgerEntry, Sanction, User, game_choices
from kagitoyna.core import push
from kagitoyna.core.admin import (
    ReadOnlyAdmin,
    SiteAdmin,
    choice_filter,
    column,
    link_to,
    yes_no_filter,
)

admin.site.unregister(Group)
# Whoever can give an account an address can take the account over.
admin.site.unregister(allauth_admin.EmailAddress)


class SuperusersChange(SiteAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return _is_superuser(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_superuser(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_superuser(request)


@admin.register(Group)
class GroupAdmin(SuperusersChange, auth_admin.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(SuperusersChange, auth_admin.UserAdmin):
    """People register, rename and leave on the site, where all that follows from it is done."""

    list_display = ("shown_name", "points", "guest", "is_staff", "is_active", "date_joined")
    list_filter = (yes_no_filter("is_guest", _("Guest")), "is_staff", "is_active")
    search_fields = ("username", "guest_name")
    ordering = ("-id",)
    readonly_fields = ("shown_name", "email", "points", "guest", "date_joined", "last_login")
    filter_horizontal = ("groups", "user_permissions")
    change_form_template = "admin/accounts/user.html"

    guest = column("is_guest", _("Guest"), boolean=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("balances")

    def get_search_fields(self, request: HttpRequest) -> Any:
        return (*self.search_fields, "email") if _is_superuser(request) else self.search_fields

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        facts = ("shown_name", "points", "guest", "date_joined", "last_login")
        if not _is_superuser(request):
            return [(None, {"fields": (*facts, "is_active", "is_staff")})]
        rights = ("is_active", "is_staff", "is_superuser", "groups", "user_permissions")
        return [
            (None, {"fields": (*facts, "email", "password")}),
            (_("Privileges"), {"fields": rights}),
        ]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            push.close_sockets(obj.pk)

    @admin.display(description=_("Name"), ordering="name_key")
    def shown_name(self, user: User) -> str:
        return user.shown_name if user.name else user.username

    @admin.display(description=_("Points"))
    def points(self, user: User) -> str:
        return " · ".join(f"{row.get_game_display()} {row.points}" for row in user.balances.all())


class PersonsRowsAdmin(ReadOnlyAdmin):
    list_select_related = ("user",)
    id_lookups = ("user",)

    when = column("at", _("Time"))

    @admin.display(description=_("Player"), ordering="user__name_key")
    def player(self, row: LedgerEntry | Sanction) -> str:
        return link_to(row.user, row.user.shown_name)


@admin.register(LedgerEntry)
class LedgerEntryAdmin(PersonsRowsAdmin):
    list_display = ("when", "player", "game_name", "points", "why", "in_match", "unique_key")
    list_filter = (
        choice_filter("game", _("Game"), game_choices()),
        choice_filter("cause", _("Reason"), LedgerEntry.Cause.choices),
    )
    search_fields = ("user__username", "match_code")
    search_help_text = _("A player's name or a code.")

    game_name = column("game", _("Game"))
    points = column("amount", _("Points"))
    why = column("cause", _("Reason"))
    in_match = column("match_code", _("match"))
    unique_key = column("key", _("Key"))


@admin.register(Sanction)
class SanctionAdmin(PersonsRowsAdmin):
    list_display = ("when", "player", "what", "ends", "in_force", "why")
    list_filter = (choice_filter("kind", _("Kind"), Sanction.Kind.choices),)
    search_fields = ("user__username", "user__guest_name", "reason")

    what = column("kind", _("Kind"))
    ends = column("until", _("Until"))
    why = column("reason", _("Reason"))

    @admin.display(description=_("In force"), boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.lifted_at is None and sanction.until > timezone.now()


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
