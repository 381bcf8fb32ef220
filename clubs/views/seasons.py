"""A season's table, its files, and its settings."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from accounts.views import form_page
from clubs import appearances
from clubs.models import Season
from clubs.seasons import exports, planning, standings
from clubs.views import forms
from clubs.views.common import Visit, as_file, for_helpers, for_readers, saved
from kagitoyna.core.pictures import picture_response
from tournaments.models import Tournament
from tournaments.reporting import listings
from tournaments.views.common import search_of

LINES_A_PAGE = 50
FILES = {
    "csv": (exports.csv_of, "text/csv; charset=utf-8"),
    "xlsx": (
        exports.workbook_of,
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ),
}


@require_safe
@for_readers
def listing(visit: Visit) -> HttpResponse:
    played = Count("events", filter=Q(events__tournament__phase=Tournament.Phase.FINISHED))
    seasons = visit.club.seasons.annotate(played=played).order_by("-pk")
    return visit.render("seasons", seasons=seasons)


@require_safe
@for_readers
def season(visit: Visit, season_code: str) -> HttpResponse:
    table = standings.table_of(_season(visit, season_code))
    search, own = search_of(visit.request), visit.member.pk if visit.member else None
    pages = Paginator(listings.named(table.lines, search), LINES_A_PAGE)
    others = appearances.names_of(table.other_people, table.other_users) if visit.helps else []
    return visit.render(
        "season",
        table=table,
        season=table.season,
        page_obj=pages.get_page(visit.request.GET.get("page")),
        search=search,
        is_long=len(table.lines) > LINES_A_PAGE,
        own=next((line for line in table.lines if line.member == own), None),
        others=others,
        summary=exports.summary_of(table),
    )


@require_safe
@for_readers
def picture(visit: Visit, season_code: str) -> HttpResponse:
    table = standings.table_of(_season(visit, season_code))
    return picture_response(visit.request, exports.picture_of(table))


@require_safe
@for_readers
def download(visit: Visit, season_code: str, kind: str) -> HttpResponse:
    own, (write, content_type) = _season(visit, season_code), FILES[kind]
    return as_file(visit, str(own), kind, content_type, lambda: write(standings.table_of(own)))


@form_page
@for_helpers
def edit(visit: Visit, season_code: str = "") -> HttpResponse:
    own = _season(visit, season_code) if season_code else None
    kind = forms.RunningSeasonForm if own else forms.SeasonForm
    initial = {name: getattr(own, name) for name in kind.base_fields} if own else {}
    form = kind(visit.posted, initial=initial)

    def save() -> Season:
        pk = own.pk if own else None
        return planning.save(visit.club.pk, visit.account, pk, **form.cleaned_data)

    return saved(form, save) or visit.render("edit_season", form=form, season=own)


@require_POST
@for_helpers
def delete(visit: Visit, season_code: str) -> HttpResponse:
    planning.delete(visit.club.pk, visit.account, _season(visit, season_code).pk)
    return visit.back_to("seasons")


def _season(visit: Visit, code: str) -> Season:
    return get_object_or_404(visit.club.seasons, code=code)
