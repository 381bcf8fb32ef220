"""The record of a stored match, rebuilt from its deal set and its log."""

from collections import defaultdict
from typing import Any

from games.matches import store
from games.matches.models import Match
from games.matches.settlement import results
from games.rules.cards import Cards
from games.rules.record import write_record
from games.rules.setup import Setup


def record_of(match: Match) -> dict[str, Any]:
    """It holds every card: show it only where `access.may_prove` allows.

    Raises `Refusal` if the log does not replay.
    """
    live, seats, shuffler = store.live_of(match), list(match.seats.all()), match.deal_set.shuffler
    rules = live.rules
    points = tuple(seat.points_before for seat in seats)
    setup = Setup.of(shuffler.first_dealer(rules.seats), match.options, points)
    moves = defaultdict(list)
    for logged in match.moves.filter(number__lt=live.moves):
        at = logged.at.isoformat(timespec="milliseconds")
        moves[logged.deal].append({**logged.move, "at": at, "by": logged.by})
    state = rules.start(setup)
    deals: list[tuple[Cards, list[dict[str, Any]]]] = []
    while len(deals) < live.deals and (due := rules.next_deal(state)):
        deck, played = shuffler.deck(rules.pack, *due), moves[len(deals)]
        state = rules.deal(state, deck)
        for move in played:
            state = rules.apply(state, rules.parse_move(move))
        deals.append((deck, played))
    return write_record(
        rules,
        setup,
        deals,
        state,
        rules_version=match.rules_version,
        match=match.code,
        rated=match.rated,
        started_at=match.started_at,
        players=[{"name": seat.name, "bot": seat.level or None} for seat in seats],
        fairness=shuffler.fairness(),
        **_official(match),
    )


def _official(match: Match) -> dict[str, Any]:
    """What stands beside `result`, which is always that of the cards."""
    latest = results.official(match.pk)
    beside: dict[str, Any] = {}
    if latest and any(latest.forfeits or ()):
        reasons = [reason or None for reason in latest.forfeits or ()]
        beside["forfeits"] = {"seats": reasons, "places": latest.places, "payouts": latest.payouts}
    if latest and latest.revision > 1:
        fields = ("revision", "void", "put_last", "places", "payouts")
        beside["ruling"] = {field: getattr(latest, field) for field in fields}
    return beside
