"""A table's page before its match has started."""

import time
from types import SimpleNamespace
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sanctions import check_may_play
from games.matches.models import Match
from games.matches.table.fragments import partial
from tournaments.reporting import report
from tournaments.running import summons
from tournaments.running.entrant_status import status_of
from tournaments.running.tables import SECONDS_A_TABLE
from tournaments.views.bar import bar_with
from tournaments.views.common import account_of, tournament_at


class EmptyRegions:
    """The socket's first frame replaces each by its id."""

    def __getitem__(self, name: str) -> str:
        return partial("matches/_no_region", name=name)


@never_cache
@require_safe
@login_required
def seat(request: HttpRequest, code: str) -> HttpResponse:
    tournament, user = tournament_at(code), account_of(request)
    check_may_play(user)
    own = status_of(tournament, user)
    table: Any = own.table
    if table and table.match_code:
        return redirect("matches:table", table.match_code)
    if not table or not own.entrant or tournament.paused_at:
        return redirect(tournament)
    match_code = summons.coming_code(table.pk, table.commitment)
    match = table.match = Match(code=match_code, kind=Match.Kind.TOURNAMENT, **tournament.terms())
    seats = tournament.sides[table.side]
    scene = SimpleNamespace(
        **match.terms(),
        code=match.code,
        kind=match.kind,
        seat=seats[user.pk != own.entrant.user_id],
        commitment=table.commitment,
        view={"options": match.options},
    )
    round_ = report.shared(tournament, report.version_of(tournament)).rounds[-1]
    context = {
        "match": match,
        "scene": scene,
        "title": match.rules.title,
        "regions": EmptyRegions(),
        "now": time.time(),
        "pace": settings.PACE,
        "bar": bar_with(table, user, is_playing=True),
        "waiting": {
            "sitting": round_.tables[table.number - 1],
            "seconds": (tournament.seconds_left or 0) + round(table.number * SECONDS_A_TABLE),
        },
    }
    return render(request, f"{match.game}/table.html", context)
