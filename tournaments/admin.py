"""To look up. Changes go through the organiser's page, where each is checked and logged."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, DateTimeField, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import game_choices
from kagitoyna.core.admin import (
    ReadOnlyAdmin,
    SiteAdmin,
    choice_filter,
    column,
    link_to,
    yes_no_filter,
)
from tournaments import store
from tournaments.models import Act, Series, Tournament
from tournaments.reporting import report
from tournaments.running import repeating

SHOWN = 100


def _lines(template: str, rows: Any) -> str:
    return format_html("<ul>{}</ul>", format_html_join("", f"<li>{template}</li>", rows))


@admin.register(Tournament)
class TournamentAdmin(ReadOnlyAdmin):
    list_display = ("name", "game_name", "format", "phase", "entered", "starts_at", "organiser")
    list_filter = (
        "phase",
        "format",
        choice_filter("game", _("Game"), game_choices()),
        yes_no_filter("rated", _("For points")),
    )
    search_fields = (
        "name",
        "code",
        "organiser__username",
        "entrants__user__username",
        "entrants__partner__username",
    )
    ordering = ("-starts_at",)
    fields = (*list_display, "description", "pages", "standings", "tables", "log")

    game_name = column("game", _("Game"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return (
            super()
            .get_queryset(request)
            .select_related("organiser")
            .annotate(entered=Count("entrants"))
        )

    @admin.display(description=_("Entrants"), ordering="entered")
    def entered(self, tournament: Any) -> int:
        return int(tournament.entered)

    @admin.display(description=_("On the site"))
    def pages(self, tournament: Tournament) -> str:
        links = [("detail", _("Standings")), ("desk", _("Organiser's page"))]
        rows = (
            (reverse(f"tournaments:{name}", args=[tournament.code]), words) for name, words in links
        )
        return _lines('<a href="{}">{}</a>', rows)

    @admin.display(description=_("Standings"))
    def standings(self, tournament: Tournament) -> str:
        rows = report.shared(tournament, report.version_of(tournament)).standings[:SHOWN]
        return _lines("{}. {} ({})", ((row.rank, row.name, f"{row.points:g}") for row in rows))

    @admin.display(description=pgettext_lazy("tournament", "Tables"))
    def tables(self, tournament: Tournament) -> str:
        started = store.tables_of(tournament).exclude(match=None).order_by("-round", "number")
        tables = started.select_related("round", "match").defer("match__live")[:SHOWN]
        return _lines("{}.{} {}", ((t.round.number, t.number, link_to(t.match)) for t in tables))

    @admin.display(description=_("Log of acts"))
    def log(self, tournament: Tournament) -> str:
        url = reverse("admin:tournaments_act_changelist", query={"tournament": tournament.pk})
        return format_html('<a href="{}">{}</a>', url, tournament.acts.count())


@admin.register(Act)
class ActAdmin(ReadOnlyAdmin):
    list_display = ("when", "of_tournament", "who", "what", "whom", "words")
    list_filter = (choice_filter("kind", _("What was done"), Act.Kind.choices),)
    list_select_related = ("tournament", "by", "entrant__user", "entrant__partner")
    search_fields = ("tournament__name", "by__username", "entrant__user__username", "text")
    id_lookups = ("tournament",)

    when = column("at", pgettext_lazy("tournament", "Time"))
    of_tournament = column("tournament", _("Tournament"))
    who = column("by", _("Organiser"))
    what = column("kind", _("What was done"))
    whom = column("entrant", pgettext_lazy("tournament", "Entrant"))
    words = column("text", _("Description"))


@admin.register(Series)
class SeriesAdmin(SiteAdmin):
    """A change holds from the next one that is made. Whoever saves it last organises it."""

    list_display = ("name", "game", "hours", "active", "coming", "organiser")
    list_select_related = ("latest", "organiser")
    # The admin's own field refuses 31.12.2026, which is how dates are written here.
    formfield_overrides = {
        DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        }
    }

    @admin.display(description=_("The next one"))
    def coming(self, series: Series) -> str:
        if series.latest is None:
            return "-"
        starts = date_format(timezone.localtime(series.latest.starts_at), "DATETIME_FORMAT")
        return format_html('<a href="{}">{}</a>', series.latest.get_absolute_url(), starts)

    def save_model(self, request: Any, series: Series, form: Any, change: bool) -> None:
        series.organiser = request.user
        # The sweep may have made the next one since the form was read.
        series.save(update_fields=[*form.fields, "organiser"] if change else None)
        repeating.make_next(series.pk, timezone.now())
