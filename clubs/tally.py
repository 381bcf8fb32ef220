"""Who has won what at the club's table.

It is read from the seats, which hold each match's latest result, so it follows every ruling.
"""

from collections import defaultdict
from datetime import datetime
from itertools import permutations

from django.db.models import QuerySet
from msgspec import Struct, field

from accounts import names
from clubs.models import Club
from games.matches.models import Match, Seat

MOST_MATCHES = 5000
# A win over bots alone is no news to the club.
LEAST_PEOPLE = 2


class Record(Struct):
    """Of one player against another."""

    ahead: int = 0
    level: int = 0
    behind: int = 0
    partners: int = 0


class Player(Struct):
    # An account's or a guest's id. A guest who has been cleared away is known by their name.
    key: str
    name: str
    played: int = 0
    won: int = 0
    places: int = 0
    total: int = 0
    against: dict[str, Record] = field(default_factory=lambda: defaultdict(Record))

    @property
    def mean_place(self) -> float:
        return self.places / self.played


class Finish(Struct):
    player: Player
    seat: int
    place: int
    total: int


class Played(Struct):
    match: Match
    finishes: list[Finish]


class Tally(Struct):
    """The players from the best down, and the matches from the latest back."""

    players: list[Player]
    matches: list[Played]

    def records_of(self, player: Player) -> list[tuple[Player, Record]]:
        met = (other for other in self.players if other.key in player.against)
        return [(other, player.against[other.key]) for other in met]


def games_played(club: Club) -> list[str]:
    return list(_finished(club).order_by("game").values_list("game", flat=True).distinct())


def of(club: Club, game: str, since: datetime | None = None) -> Tally:
    shown = _finished(club).filter(game=game)
    if since:
        shown = shown.filter(ended_at__gte=since)
    latest = shown.order_by("-ended_at", "-pk")[:MOST_MATCHES]
    finishes = _finishes(club, latest)
    played = [
        Played(match, finishes[match.pk])
        for match in latest.defer("live")
        if len(finishes[match.pk]) >= LEAST_PEOPLE
    ]
    for each in played:
        _count(each)
    players = {one.player.key: one.player for each in played for one in each.finishes}.values()
    return Tally(sorted(players, key=lambda p: (-p.won, p.mean_place, p.name)), played)


def _finished(club: Club) -> QuerySet[Match]:
    return Match.objects.filter(club_match__club=club, status=Match.Status.FINISHED)


def _finishes(club: Club, matches: QuerySet[Match]) -> dict[int, list[Finish]]:
    """By match, from the first place down. A void match has no places."""
    known_as = dict(club.members.exclude(user=None).values_list("user", "name"))
    seats = Seat.objects.filter(match__in=matches.values("pk"), place__isnull=False)
    rows = seats.exclude(user=None, guest=False).order_by("-match_id", "place", "index")
    players: dict[str, Player] = {}
    finishes: dict[int, list[Finish]] = defaultdict(list)
    for match_id, index, user_id, name, guest, place, total in rows.values_list(
        "match", "index", "user", "name", "guest", "place", "total"
    ):
        key = str(user_id) if user_id else f"guest:{names.fold(name)}"
        if key not in players:
            players[key] = Player(key, known_as.get(user_id) or names.shown(name, guest=guest))
        finishes[match_id].append(Finish(players[key], index, place or 0, total or 0))
    return finishes


def _count(played: Played) -> None:
    side_of = {seat: side for side in played.match.sides for seat in side}
    for finish in played.finishes:
        player = finish.player
        player.played += 1
        player.won += finish.place == 1
        player.places += finish.place
        player.total += finish.total
    for one, other in permutations(played.finishes, 2):
        record = one.player.against[other.player.key]
        if side_of[one.seat] == side_of[other.seat]:
            record.partners += 1
        else:
            record.ahead += one.place < other.place
            record.level += one.place == other.place
            record.behind += one.place > other.place
