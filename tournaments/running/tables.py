"""A round's tables as matches: starting them, bringing the players, and ending slow ones."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import F, Prefetch, Q
from django.urls import reverse
from django.utils.translation import gettext_noop

from accounts import sanctions
from accounts.models import User
from accounts.notices import notify
from games.matches import control, deals
from games.matches import store as matches
from games.matches.creation import Player, start_match
from games.matches.models import Forfeit, Match, Seat
from kagitoyna.core import push
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.models import Chair, Entrant, Table, Tournament
from tournaments.running import summons

# Tables handled in one transaction, since SQLite lets nobody else write meanwhile.
BATCH = 10
# Tables start one by one, as fast as two cores can deal them beside the play.
SECONDS_A_TABLE = 0.072
REMIND_AFTER = timedelta(seconds=15)


def summon_players(tournament: Tournament) -> None:
    """To the tables that have just been drawn."""
    chairs = Chair.objects.filter(table__in=store.current_tables(tournament), entrant__level="")
    pairs = chairs.order_by("table__number").values_list("entrant__user", "entrant__partner")
    user_ids = [user_id for pair in pairs for user_id in pair if user_id]
    busy = {seat.user_id for seat in _seats_elsewhere(user_ids)}
    summons.send(tournament, [user_id for user_id in user_ids if user_id not in busy])


def start_some(tournament: Tournament) -> bool:
    """Start a batch of the round's tables, and say whether all have now started."""
    unstarted = store.tables_to_start(tournament)
    chairs = Chair.objects.select_related("entrant__user", "entrant__partner")
    tables = unstarted.select_related("deal_set").prefetch_related(Prefetch("chairs", chairs))
    batch = list(tables[:BATCH])
    entrants = [chair.entrant for table in batch for chair in table.chairs.all()]
    people = [person for entrant in entrants for person in entrant.people]
    elsewhere = _seats_elsewhere(people)
    barred = _barred(tournament, people, elsewhere)
    busy = {seat.user_id for seat in elsewhere}
    for place, table in enumerate(batch):
        _start(tournament, table, barred, busy, round(place * SECONDS_A_TABLE, 2))
    return not unstarted.exists()


def open_deals(tournament: Tournament) -> None:
    """When the round is over. A duplicate round owns its deals; any other table's match does."""
    for table in store.current_tables(tournament).filter(round__duplicate=True, number=1):
        deals.open_shared(table.deal_set_id or 0)


def note_results(tournament: Tournament) -> bool:
    """Whether any match's result is new or revised."""
    unseen = store.tables_of(tournament).filter(match__result_revision__gt=F("seen_revision"))
    tables = list(unseen.select_related("match"))
    for table in tables:
        assert table.match
        live = matches.live_of(table.match)
        table.sheet = live.rules.sheet(live.state).hands
        table.seen_revision, table.held = table.match.result_revision, False
        table.save(update_fields=["sheet", "seen_revision", "held"])
    return bool(tables)


def remind_missing(tournament: Tournament, now: datetime) -> None:
    """Leave a notice for whoever was not on a page that could take them to the table."""
    due = store.tables_in_play(tournament).filter(
        reminded=False, match__started_at__lte=now - REMIND_AFTER
    )
    ids = list(due.values_list("pk", flat=True))
    missing = Seat.objects.filter(match__tournament_table__in=ids, arrived=False).exclude(user=None)
    for user_id, code in missing.values_list("user__pk", "match__code"):
        text = gettext_noop("Your table in %(tournament)s has started. Take your seat!")
        notify(user_id, text, reverse("matches:table", args=[code]), tournament=tournament.name)
    Table.objects.filter(pk__in=ids).update(reminded=True)


def finish_some(tournament: Tournament) -> bool:
    """Hand a batch of slow tables to the bots. Says whether there were any."""
    slow = list(store.tables_in_play(tournament).filter(out_of_time=False)[:BATCH])
    for table in slow:
        control.hand_to_bots(table.match_id or 0)
    handed = Table.objects.filter(pk__in=[table.pk for table in slow])
    store.poke_tables(handed)
    return bool(handed.update(out_of_time=True))


def forfeit(tournament: Tournament, entrant: Entrant, leaver: User | None = None) -> None:
    """A bot plays out the match of an entrant who leaves in the middle of it."""
    chair = entrant.chairs.filter(table__in=store.tables_in_play(tournament)).first()
    if chair:
        _mark_forfeited(chair)
        seats = tournament.sides[chair.side]
        control.forfeit(
            chair.table.match_id or 0, seats, entrant.state, leaver.pk if leaver else None
        )
        store.poke_tables(Table.objects.filter(pk=chair.table_id))


def _start(
    tournament: Tournament, table: Table, barred: set[int], busy: set[int | None], call_in: float
) -> None:
    players = [Player()] * tournament.rules.seats
    for chair in table.chairs.all():
        entrant = chair.entrant
        if entrant.state != Entrant.State.ENTERED or any(p.pk in barred for p in entrant.people):
            _mark_forfeited(chair)
            continue
        seats = tournament.sides[chair.side]
        for seat, person in zip(seats, entrant.people, strict=True):
            players[seat] = Player(person, entrant.level)
    assert table.deal_set
    terms = tournament.terms() | {"private": False}
    terms["code"] = summons.coming_code(table.pk, table.deal_set.commitment)
    table.match = start_match(players, Match.Kind.TOURNAMENT, table.deal_set, **terms)
    table.save(update_fields=["match"])
    for side in (chair.side for chair in table.chairs.all() if chair.forfeited):
        control.forfeit(table.match.pk, tournament.sides[side], Forfeit.EMPTY_CHAIR)
    for player in players:
        if player.user and not player.level and player.user.pk not in busy:
            push.send_to_page(player.user.pk, table.match.get_absolute_url(), call_in)


def _mark_forfeited(chair: Chair) -> None:
    chair.forfeited = True
    chair.save(update_fields=["forfeited"])


def _seats_elsewhere(people: Iterable[User | int]) -> list[Seat]:
    """Seats that their owners should not be pulled from. A game against the computer can wait."""
    running = Seat.objects.filter(user__in=people, match__ended_at=None)
    with_others = Q(match__status=Match.Status.RUNNING) & ~Q(match__kind__in=Match.ALONE)
    return list(running.filter(Q(holds_rated=True) | with_others))


def _barred(tournament: Tournament, people: list[User], elsewhere: list[Seat]) -> set[int]:
    """Who cannot be seated: the suspended, and for points those in another match for points."""
    barred = {seat.user_id or 0 for seat in elsewhere if seat.holds_rated and tournament.rated}
    barred.update(person.pk for person in people if not person.is_active)
    ids = [person.pk for person in people]
    for person in User.objects.filter(pk__in=ids, sanctions__isnull=False).distinct():
        try:
            sanctions.check_may_play(person, rated=tournament.rated)
        except Refused:
            barred.add(person.pk)
    return barred
