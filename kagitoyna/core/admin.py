"""What every admin page shares: a search that knows Turkish, and no lookup but its own filters."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from kagitoyna.core.text import any_spelling

MOST_SEARCH_LENGTH = 100


admin.site.site_header = admin.site.site_title = _("KagitOyna administration")


class SiteAdmin(admin.ModelAdmin):
    """`search_fields` are plain paths. `id_lookups` are what other pages may link to a list by."""

    id_lookups: tuple[str, ...] = ()
    list_per_page = 50
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any column of the model, and `?live__contains=` would spell out the cards.
        if lookup in self.id_lookups:
            return bool(re.fullmatch(r"[0-9]{1,18}", value))
        fields = [spec for spec in self.list_filter if isinstance(spec, str)]
        allowed = {f"{field}__exact" for field in fields}
        allowed |= {getattr(spec, "parameter_name", "") for spec in self.list_filter}
        return lookup in allowed and bool(re.fullmatch(r"[\w-]{0,40}", value))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in unicodedata.normalize("NFKC", search_term[:MOST_SEARCH_LENGTH]).split():
            anywhere = Q()
            for field in self.get_search_fields(request):
                anywhere |= Q((f"{field}__regex", any_spelling(word)))
            found = self.model._default_manager.filter(anywhere)
            queryset = queryset.filter(pk__in=found.values("pk"))
        return queryset, False


class ReadOnlyAdmin(SiteAdmin):
    """For logs, and for rows that only the site's own functions may change. Superusers too."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        # Never "every column": one that is added later may be a secret.
        return self.fields or self.list_display


def column(field: str, title: Any, *, boolean: bool = False) -> Callable[[Any], Any]:
    """A field under a translated title, for `list_display` or as a method of an admin."""

    def value(*arguments: Any) -> Any:
        row = arguments[-1]
        words = getattr(row, f"get_{field}_display", None)
        return words() if words else getattr(row, field)

    value.__name__ = field
    return admin.display(value, description=title, ordering=field, boolean=boolean or None)


def choice_filter(field: str, name: Any, options: Any) -> type[admin.SimpleListFilter]:
    """A filter on a field with choices, under a translated title."""

    class ChoiceFilter(admin.SimpleListFilter):
        title, parameter_name = name, field

        def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
            return options

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            if self.value() is None:
                return queryset
            known = self.value() in dict(options)
            return queryset.filter((field, self.value())) if known else queryset.none()

    return ChoiceFilter


def yes_no_filter(field: str, name: Any) -> type[admin.SimpleListFilter]:
    return choice_filter(field, name, [("1", _("Yes")), ("0", _("No"))])


def link_to(row: Model | None, text: object = None) -> str:
    """A link to the admin page of `row`."""
    if row is None:
        return "-"
    url = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}">{}</a>', url, text or row)
