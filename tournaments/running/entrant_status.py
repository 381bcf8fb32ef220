"""One person's entry and table in a tournament, and the seed that they add while waiting."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.matches import deals
from games.matches.models import Seat
from kagitoyna.core.limits import Limit
from kagitoyna.core.queries import written_once
from tournaments.models import Entrant, Table, Tournament
from tournaments.running import entries

# A deal set holds few seeds, and one person must not crowd the others out.
SEEDS = Limit("tournament-seeds", 3, 3600)


@dataclass
class EntrantStatus:
    entrant: Entrant | None = None
    invitations: Sequence[Entrant] = ()
    place_in_queue: int = 0
    # The table of this round, until it has a result.
    table: Table | None = None
    # Whether the page should take the person there: they have not sat down yet.
    is_awaited: bool = False
    # Back in the tournament, while a bot plays out the match that they forfeited.
    has_forfeited: bool = False


def status_of(tournament: Tournament, user: User | None) -> EntrantStatus:
    if user is None or user.is_guest:
        return EntrantStatus()
    entrant = entries.entry_of(tournament, user)
    own = EntrantStatus(entrant)
    if tournament.in_pairs and tournament.takes_entries:
        own.invitations = list(entries.invitations_to(tournament, user))
    has_matches = tournament.running and not tournament.real_cards
    if entrant and entrant.state == Entrant.State.WAITING:
        ahead = Q(state=Entrant.State.WAITING, entered_at__lte=entrant.entered_at)
        own.place_in_queue = tournament.entrants.filter(ahead).count()
    elif entrant and entrant.state == Entrant.State.ENTERED and has_matches:
        for table in _table_in_round(entrant.pk, tournament.round_number, user.pk):
            own.has_forfeited = bool(table.forfeited)
            if not table.forfeited:
                own.table, own.is_awaited = table, bool(table.awaited)
    return own


def add_seed(tournament: Tournament, user: User, seed: str) -> None:
    table = status_of(tournament, user).table
    deal_set = table.deal_set if table else None
    if deal_set and not deal_set.sealed and seed not in deal_set.seeds:
        SEEDS.spend((user.pk, deal_set.pk))
        deals.add_seed(deal_set.pk, seed)


@written_once
def _table_in_round(entrant_id: int, round_number: int, user_id: int) -> QuerySet[Any]:
    own = Table.objects.filter(
        chairs__entrant=entrant_id, round__number=round_number, match__ended_at=None
    )
    own = own.filter(seen_revision=0)
    absent = Seat.objects.filter(match=OuterRef("match"), user=user_id, arrived=False)
    return own.defer("sheet").annotate(
        side=F("chairs__side"),
        forfeited=F("chairs__forfeited"),
        awaited=Exists(absent),
        match_code=F("match__code"),
        commitment=F("deal_set__commitment"),
    )
