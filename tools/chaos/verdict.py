"""What must hold when the faults are over. Each check yields its complaints."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import F

from games.matches import store, table
from games.matches.models import Event, LoggedMove, Match
from games.matches.scene import scene_for
from games.rules.moves import move_to_json, parse_move
from tools.chaos.client import Client
from tools.chaos.hall import unfinished_tournaments

Clients = dict[tuple[int, int], Client]


def unfinished() -> Iterator[str]:
    for match in Match.objects.exclude(status=Match.Status.FINISHED).defer("live"):
        yield f"{match} is {match.status}"
    for match in Match.objects.filter(paid_revision__lt=F("result_revision")).defer("live"):
        yield f"{match} is not paid"
    if unfinished_tournaments():
        yield "a tournament has not finished"


def lost_or_doubled_moves(clients: Clients) -> Iterator[str]:
    """Each deal and move adds one to the version, so a version names one place in the log."""
    for (match_id, seat), client in clients.items():
        rows = LoggedMove.objects.filter(match_id=match_id, seat=seat, by=LoggedMove.By.PLAYER)
        logged = {row.number + row.deal + 1: row.move for row in rows}
        sent = {version: _as_logged(move, seat) for version, move in client.sent.items()}
        where = f"seat {seat} of {client.ticket.code}"
        for version, times in Counter(client.accepted).items():
            if times > 1:
                yield f"{where}: the move on version {version} was accepted {times} times"
            if logged.get(version) != sent[version]:
                yield f"{where}: the accepted move on version {version} is not in the log"
        for version, move in logged.items():
            if move != sent.get(version):
                yield f"{where}: the log has a move on version {version} that was not sent"
        for refusal in client.refusals:
            yield f"{where}: a sound move was refused as {refusal}"


def stale_pages(clients: Clients) -> Iterator[str]:
    for (match_id, seat), client in clients.items():
        regions = table.regions(scene_for(store.load(match_id), seat))
        if stale := [n for n, html in regions.items() if html not in client.frames.get(n, "")]:
            yield f"seat {seat} of {client.ticket.code} ends with a stale {', '.join(stale)}"


def lost_turns() -> Iterator[str]:
    """The clients answer within a second, so any timeout is the site's doing."""
    for event in Event.objects.filter(kind=Event.Kind.TIMED_OUT).select_related("match"):
        yield f"seat {event.seat} of {event.match.code} lost a turn to an outage"


def _as_logged(move: dict[str, Any], seat: int) -> dict[str, Any]:
    return move_to_json(parse_move({**move, "seat": seat}))
