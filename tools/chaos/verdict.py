"""What must hold when the faults are over. Each check yields its complaints."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import F

from games.matches import store, table
from games.matches.models import Event, LoggedMove, Match, Seat
from games.matches.scene import scene_for
from games.ratings.steps import unrated
from games.replays.models import Review
from games.rules.moves import move_to_json, parse_move
from tools.chaos.hall import unfinished_tournaments
from tools.players.seat import TablePage, Visitor

Visitors = dict[int, Visitor]


def unfinished() -> Iterator[str]:
    for match in Match.objects.exclude(status=Match.Status.FINISHED).defer("live"):
        yield f"{match} is {match.status}"
    for match in Match.objects.filter(paid_revision__lt=F("result_revision")).defer("live"):
        yield f"{match} is not paid"
    for match in unrated().defer("live"):
        yield f"{match} is not rated"
    if reviews := Review.objects.exclude(state=Review.State.DONE).count():
        yield f"{reviews} reviews are not done"
    if unfinished_tournaments():
        yield "a tournament has not finished"


def lost_or_doubled_moves(visitors: Visitors) -> Iterator[str]:
    """Each deal and move adds one to the version, so a version names one place in the log."""
    for seat, pages in _seats(visitors):
        rows = seat.match.moves.filter(seat=seat.index, by=LoggedMove.By.PLAYER)
        logged = {row.number + row.deal + 1: row.move for row in rows}
        sent = {v: _as_logged(move, seat.index) for page in pages for v, move in page.sent.items()}
        where = f"seat {seat.index} of {seat.match.code}"
        for version, times in Counter(v for page in pages for v in page.accepted).items():
            if times > 1:
                yield f"{where}: the move on version {version} was accepted {times} times"
            if logged.get(version) != sent[version]:
                yield f"{where}: the accepted move on version {version} is not in the log"
        for version, move in logged.items():
            if move != sent.get(version):
                yield f"{where}: the log has a move on version {version} that was not sent"
        for refusal in (refusal for page in pages for refusal in page.refusals):
            yield f"{where}: a sound move was refused as {refusal}"


def stale_pages(visitors: Visitors) -> Iterator[str]:
    """A page that was led on to the next round before its last frame came is not stale."""
    for seat, pages in _seats(visitors):
        if pages and (pages[-1].sight.is_over or pages[-1] is pages[-1].visitor.tables[-1]):
            regions = table.regions(scene_for(store.live_of(seat.match), seat.index))
            shown = pages[-1].frames
            if stale := [n for n, html in regions.items() if html not in shown.get(n, "")]:
                where = f"seat {seat.index} of {seat.match.code}"
                yield f"{where} ends with a stale {', '.join(stale)}"


def server_errors(visitors: Visitors) -> Iterator[str]:
    """A 503 is the right answer while the database is down."""
    for visitor in visitors.values():
        if visitor.statuses[500]:
            yield f"a browser got {visitor.statuses[500]} answers with status 500"
        for crash in visitor.crashes:
            yield f"a browser failed: {crash!r}"


def lost_turns() -> Iterator[str]:
    """The clients answer within a second, so any timeout is the site's doing."""
    for event in Event.objects.filter(kind=Event.Kind.TIMED_OUT).select_related("match"):
        yield f"seat {event.seat} of {event.match.code} lost a turn to an outage"


def _seats(visitors: Visitors) -> Iterator[tuple[Seat, list[TablePage]]]:
    """Each person's seat, with the pages that they had open at it."""
    for user_id, visitor in visitors.items():
        for seat in Seat.objects.filter(user_id=user_id).select_related("match"):
            yield seat, [page for page in visitor.tables if page.code == seat.match.code]


def _as_logged(move: dict[str, Any], seat: int) -> dict[str, Any]:
    return move_to_json(parse_move({**move, "seat": seat}))
