"""The tournament's bar on a table's page."""

from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import player_of
from games.matches import access
from games.matches import store as matches
from games.matches.models import Match
from kagitoyna.core.queries import count_of, written_once
from tournaments import store
from tournaments.models import Act, Call, Entrant, Table, Tournament
from tournaments.running import entrant_status
from tournaments.running.entrant_status import EntrantStatus
from tournaments.views.common import Context


@never_cache
@require_safe
def bar(request: HttpRequest, match_code: str) -> HttpResponse:
    match, player = matches.match_at(match_code), player_of(request)
    context = bar_of(match, player) if match else {}
    if not (match and context and (context["is_seated"] or access.may_watch(match, player))):
        raise Http404
    return render(request, "tournaments/_bar.html", context)


def bar_of(match: Match, player: User | None) -> Context:
    """Empty if the match is not a tournament's."""
    for table in _table_with(match.pk):
        table.match = match
        return bar_context(table, player)
    return {}


def bar_context(table: Table, player: User | None) -> Context:
    assert table.match
    live = matches.live_of(table.match)
    seat = live.seat_of(player.pk if player else None)
    is_playing = seat is not None and not (live.ended or live.sitters[seat].played_by_bot)
    return bar_with(table, player, is_playing=is_playing) | {"is_seated": seat is not None}


def bar_with(table: Table, player: User | None, *, is_playing: bool) -> Context:
    (tournament,) = _tournament_of(table.pk)
    own = EntrantStatus(table=table) if is_playing else entrant_status.status_of(tournament, player)
    # A spectator must not learn the link of a tournament that is by link only.
    is_insider = is_playing or own.entrant
    may_know = not tournament.private or is_insider or tournament.may_be_run_by(player)
    announcement = Act(
        pk=tournament.announcement_id, tournament=tournament, text=tournament.announcement_text
    )
    return {
        "tournament": tournament,
        "table": table,
        "round_number": tournament.round_of_table,
        "own": own,
        "may_know": bool(may_know),
        "called": tournament.called,
        "announcement": announcement if may_know else None,
        "spread_ms": round(store.spread_seconds(tournament.entrant_count) * 1000),
    }


@written_once
def _table_with(match_id: int) -> QuerySet[Table]:
    return Table.objects.filter(match=match_id).defer("sheet").order_by()


@written_once
def _tournament_of(table_id: int) -> QuerySet[Any]:
    """With all else that the table's bar shows."""
    latest = Act.objects.filter(tournament=OuterRef("pk"), kind=Act.Kind.ANNOUNCE)[:1]
    return Tournament.objects.filter(drawn_rounds__tables=table_id).annotate(
        round_of_table=F("drawn_rounds__number"),
        called=Exists(Call.objects.filter(table=table_id, answered=False)),
        announcement_id=Subquery(latest.values("pk")),
        announcement_text=Subquery(latest.values("text")),
        entrant_count=count_of(Entrant.objects.filter(tournament=OuterRef("pk"))),
    )
