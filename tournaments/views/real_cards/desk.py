"""The desk: the next step as one large button, and under it the tables, people and standings."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse

from kagitoyna.core.text import alphabetical
from tournaments import store
from tournaments.engine.seating import byes
from tournaments.models import Claim, Entrant, Person, Tournament
from tournaments.reporting import listings, room
from tournaments.reporting.report import Report
from tournaments.running import draw
from tournaments.views import forms
from tournaments.views.common import Context, live_page, search_of
from tournaments.views.real_cards.common import round_asked

Phase = Tournament.Phase
TABS = ("tables", "people", "standings", "more")
ROWS_A_PAGE = 100
ACTS_A_PAGE = 30
SHOWN_CLAIMS = 10


class Field(NamedTuple):
    """Those whom the next draw would seat."""

    size: int
    byes: int
    fill_ins: int


class Listed(NamedTuple):
    entrant: Entrant
    present: list[Person]
    replaced: list[Person]

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def is_here(self) -> bool:
        return self.entrant.checked_in and self.entrant.state == Entrant.State.ENTERED


def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    def more(report: Report) -> Context:
        tab = request.GET.get("tab", "")
        if tab not in TABS or (tab in ("tables", "standings") and not report.rounds):
            tab = _usual_tab(tournament, report)
        claims = Claim.objects.filter(person__tournament=tournament)
        tables = room.tables(tournament, report.rounds[-1]) if report.rounds else []
        return {
            "tab": tab,
            # The desk is one page, not a crowd's.
            "spread_ms": 0,
            "entered": len(report.entrants),
            "field": _field(tournament, report),
            "still_out": [table for table in tables if not table.sitting.ended],
            "short_tables": [
                table for table in tables if len(table.sitting.people) < tournament.table_size
            ],
            "sent_again": room.sent_again(tournament),
            "claims": claims.select_related("person", "user")[:SHOWN_CLAIMS],
            "podium": listings.podium(tournament, report),
            **_tab(request, tournament, report, tab, tables),
        }

    # A table's hands change no standings, so only the desk's version counts them.
    written = store.tables_of(tournament).aggregate(all=Sum("pad__version"))["all"]
    return live_page(request, tournament, "real_cards/desk", more, also=f".{written or 0}")


def _usual_tab(tournament: Tournament, report: Report) -> str:
    if not report.rounds:
        return "people"
    return "tables" if tournament.phase in (Phase.SEATING, Phase.PLAYING) else "standings"


def _field(tournament: Tournament, report: Report) -> Field:
    if tournament.upcoming:
        count = sum(Listed(entrant, [], []).is_here for entrant in report.entrants)
    elif tournament.phase == Phase.BREAK:
        count = len(draw.contenders(tournament, report))
    else:
        count = len(report.rounds[-1].everyone) if report.rounds else 0
    size = tournament.table_size
    return Field(count, byes.how_many(count, size), -count % size)


def _tab(
    request: HttpRequest,
    tournament: Tournament,
    report: Report,
    tab: str,
    latest: list[room.RoomTable],
) -> Context:
    number, search = request.GET.get("page"), search_of(request)
    if tab == "tables" and (shown := round_asked(request, report)):
        tables = latest if shown is report.rounds[-1] else room.tables(tournament, shown)
        return {"rounds": report.rounds, "shown": shown, "tables": tables}
    if tab == "standings":
        rows = listings.named(report.standings, search)
        return {"page_obj": Paginator(rows, ROWS_A_PAGE).get_page(number), "report": report}
    if tab == "people":
        listed = listings.named(_listed(report), search)
        return {"listed": sorted(listed, key=lambda each: alphabetical(each.name))}
    named = [f"{who}__{account}" for who in ("entrant", "other") for account in ("user", "partner")]
    acts = tournament.acts.select_related("by", "table", "person__user", *named)
    return {
        "page_obj": Paginator(acts, ACTS_A_PAGE).get_page(number),
        "announcement": forms.AnnouncementForm(),
    }


def _listed(report: Report) -> list[Listed]:
    listed = []
    for entrant in report.entrants:
        persons = sorted(report.persons.get(entrant.pk, ()), key=lambda person: person.slot)
        present = [person for person in persons if person.until_round is None]
        replaced = [person for person in persons if person not in present and not person.erased]
        listed.append(Listed(entrant, present, replaced))
    return listed
