"""Head to head: how a person has done against the people that they meet."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.matches import access
from games.matches.models import Match, Seat
from games.profiles import history
from games.rules import GAMES

LATEST_MATCHES = 200
MOST_RIVALS = 5


@dataclass
class Record:
    """Counted for the profile's owner."""

    ahead: int = 0
    level: int = 0
    behind: int = 0
    together: int = 0

    @property
    def meetings(self) -> int:
        return self.ahead + self.level + self.behind


def against(person: User, viewer: User) -> Record:
    """Every match that the two have finished together."""
    shared = _placed(person, viewer).filter(match__seats__user=viewer)
    return _records(shared, viewer)[viewer.pk]


def regulars(person: User, viewer: User | None) -> list[tuple[User, Record]]:
    """The accounts met most, in the latest of the matches that the viewer may know of."""
    records = _records(_placed(person, viewer)[:LATEST_MATCHES])
    most = sorted(records, key=lambda each: (-records[each].meetings, each))[: 2 * MOST_RIVALS]
    accounts = User.objects.filter(is_active=True, is_guest=False).in_bulk(most)
    met = (each for each in most if each in accounts and records[each].meetings)
    return [(accounts[each], records[each]) for each in met][:MOST_RIVALS]


def _placed(person: User, viewer: User | None) -> QuerySet[Seat]:
    known = history.known_seats(person, viewer).filter(access.revealed(), place__isnull=False)
    return known.exclude(match__kind__in=Match.ALONE)


def _records(seats: QuerySet[Seat], only: User | None = None) -> dict[int, Record]:
    own = {row[0]: row[1:] for row in seats.values_list("match", "index", "place")}
    others = Seat.objects.filter(match__in=own, user__isnull=False).order_by()
    rows = (others.filter(user=only) if only else others).values_list(
        "user", "match", "index", "place", "match__game", "match__partners"
    )
    records: dict[int, Record] = defaultdict(Record)
    for user_id, match_id, index, place, game, partners in rows:
        own_index, own_place = own[match_id]
        if index == own_index or own_place is None or place is None:
            continue
        record, rules = records[user_id], GAMES[game]
        if index in rules.side_of(rules.options_type(partners=partners), own_index):
            record.together += 1
        else:
            record.ahead += own_place < place
            record.level += own_place == place
            record.behind += own_place > place
    return records
