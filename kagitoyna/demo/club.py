"""A sample club, part of the way through its season."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from clubs import entering, events, founding, joining, members, table
from clubs.models import Club
from clubs.seasons import planning
from games.rooms import seating
from kagitoyna.demo import matches
from tournaments.rehearsal import real_cards

WITHOUT_ACCOUNTS = ("Cemil", "Gülşen", "Hüseyin", "Leyla", "Nuri", "Özlem", "Şükrü", "Ülkü")
NIGHTS_PLAYED = 4
PLAYERS_A_NIGHT = 12


def fill(game: str, players: Sequence[User], rng: Random) -> None:
    owner, *others = players
    club = founding.found(
        owner,
        game,
        name="Örnek Kahvehane",
        description="Örnek veridir; adlar ve sonuçlar uydurmadır. (Sample data, all made up.)",
        seen_by=Club.SeenBy.ALL,
        hands=1,
    )
    for player in others:
        joining.join(club.pk, player)
    members.add(club.pk, owner, [f"{name} Örnek" for name in WITHOUT_ACCOUNTS])
    _play_season(club, rng)
    for player in players[: club.rules.seats]:
        room = table.sit(club.pk, player)
    match = seating.start(room.pk, owner)
    assert match
    matches.finish(match, rng)


def _play_season(club: Club, rng: Random) -> None:
    season = planning.save(club.pk, club.owner, None, name="Örnek Kış Ligi", nights=10, best=3)
    today = timezone.localtime().replace(hour=20, minute=0, second=0, microsecond=0)
    listed = list(club.members.values_list("pk", flat=True))
    for week in range(NIGHTS_PLAYED + 1):
        is_next = week == NIGHTS_PLAYED
        event = events.create(
            club.pk,
            club.owner,
            season=season,
            weekly=is_next,
            name=f"Örnek gece {week + 1}",
            starts_at=today + timedelta(days=3, weeks=week - NIGHTS_PLAYED),
            game=club.game,
            hands=5,
            rounds=2,
            real_cards=True,
        )
        if not is_next:
            entering.enter(event, club.owner, rng.sample(listed, PLAYERS_A_NIGHT))
            real_cards.play(event.tournament, None, rng)
