"""Running a tournament from code, with no worker and no waiting: for rehearsals and samples."""

from collections.abc import Callable, Iterable
from random import Random

from django.utils import timezone

from accounts.models import User
from games.matches import deals, turns
from games.matches.settlement import results
from kagitoyna.maintenance.notice import check_matches_may_start
from tournaments import store
from tournaments.models import Tournament
from tournaments.running import entries, progress


def enter_all(tournament: Tournament, users: Iterable[User], level: str = "") -> None:
    """Enter these accounts, in twos if it is played in pairs. With `level`, bots play for them.

    They are checked in if check-in is open, as it is for a start within half an hour.
    """
    queue = iter(users)
    for user in queue:
        partner = next(queue) if tournament.in_pairs else None
        entrant = entries.enter(tournament.pk, user, partner, level)
        if partner:
            entries.accept(tournament.pk, partner, entrant.pk)


def start_round(tournament: Tournament, new_secret: Callable[[], str] = deals.new_secret) -> None:
    """Skip every wait until the next round is in play, or the tournament is over."""
    while True:
        check_matches_may_start()
        with store.changing(tournament.pk) as current:
            if current.upcoming:
                current.starts_at = min(current.starts_at, timezone.now())
            elif current.running and current.phase != Tournament.Phase.PLAYING:
                current.due_at = timezone.now()
        if not progress.advance(tournament.pk, new_secret=new_secret):
            break
    tournament.refresh_from_db()


def play_out(
    tournament: Tournament, rng: Random, after_table: Callable[[], object] = lambda: None
) -> None:
    """Play a tournament of bot-driven entrants to its end. It is quick only at a pace of 0."""
    while True:
        start_round(tournament, lambda: rng.randbytes(32).hex())
        match_ids = list(store.tables_in_play(tournament).values_list("match_id", flat=True))
        if not match_ids:
            return
        for match_id in match_ids:
            while not turns.advance(match_id, rng).ended:
                pass
            results.pay(match_id)
            after_table()
