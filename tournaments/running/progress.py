"""How a tournament runs itself. All that is due is in its rows, so any call may be repeated."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.matches import deals
from games.matches.models import Outage
from kagitoyna.maintenance.notice import holds_matches
from tournaments import signals, store
from tournaments.engine.scoring import RoundScores
from tournaments.models import CHECK_IN, Entrant, Tournament
from tournaments.reporting import listings, report
from tournaments.running import draw, entries, organising, tables

Phase = Tournament.Phase

WAIT_FOR_ENTRANTS = timedelta(minutes=15)
LONGEST_PAUSE = timedelta(hours=2)
# Maintenance puts a start or a draw off by this much, again and again.
MAINTENANCE_STEP = timedelta(seconds=20)
# Between the draw and the first card: time for browsers to add seeds, and to read the table.
SEEDING_SECONDS = 2
READING_SECONDS = 8


def due(now: datetime) -> QuerySet[Tournament]:
    """Those that may have something to do, or something to tell their pages."""
    near = Q(phase__in=Tournament.UPCOMING, starts_at__lte=now + CHECK_IN)
    untold = Q(revision__gt=F("told_revision"))
    forgotten = Q(paused_at__lte=now - LONGEST_PAUSE)
    timed = (near | Q(phase__in=Tournament.RUNNING) | forgotten) & Q(real_cards=False)
    return Tournament.objects.filter(timed | untold)


def advance(
    tournament_id: int,
    now: datetime | None = None,
    new_secret: Callable[[], str] = deals.new_secret,
) -> bool:
    """Take the next step if one is due, and say whether one was taken: another may follow."""
    now = now or timezone.now()
    seen = Tournament.objects.get(pk=tournament_id)
    draws = seen.phase == Phase.BREAK and _is_up(seen, now) and not holds_matches()
    prepared = draw.prepare(seen) if draws else None
    with store.locked(tournament_id) as tournament:
        was_seating = tournament.phase == Phase.SEATING and not tournament.paused_at
        if prepared and prepared.version != report.version_of(tournament):
            prepared = None
        if tables.note_results(tournament):
            tournament.revision += 1
            if tournament.phase == Phase.FINISHED:
                award_trophies(tournament)
        runs_itself = not (tournament.over or tournament.real_cards)
        stepped = runs_itself and _step(tournament, now, prepared, new_secret)
        # Between two batches of tables the pages have nothing new, and a crowd would ask for it.
        is_starting = was_seating and tournament.phase == Phase.SEATING
        tournament.revision += stepped and not is_starting
        return stepped


def _step(
    tournament: Tournament, now: datetime, prepared: draw.Draw | None, new_secret: Callable[[], str]
) -> bool:
    if tournament.paused_at:
        if forgotten := now >= tournament.paused_at + LONGEST_PAUSE:
            organising.end_pause(tournament, None, now)
        return forgotten
    if tournament.about_to_draw and _put_off_for_maintenance(tournament, now):
        return True
    if tournament.upcoming:
        return _gather(tournament, now)
    if tournament.phase == Phase.PLAYING:
        return _watch_round(tournament, now)
    if not _is_up(tournament, now):
        return False
    if tournament.phase == Phase.BREAK:
        _draw_round(tournament, now, prepared or draw.prepare(tournament), new_secret)
    elif tables.start_some(tournament):
        store.begin_phase(tournament, Phase.PLAYING, now, tournament.round_minutes * 60)
    else:
        _wait_for_next_batch(tournament, now)
    return True


def _wait_for_next_batch(tournament: Tournament, now: datetime) -> None:
    assert tournament.due_at
    gap = timedelta(seconds=tables.BATCH * tables.SECONDS_A_TABLE)
    # To a timetable, so that small delays do not add up; after a long one, from now.
    tournament.due_at = max(tournament.due_at, now - gap / 2) + gap
    tournament.save(update_fields=["due_at"])
    store.hurry(tournament.pk, after=(tournament.due_at - timezone.now()).total_seconds() + 0.01)


def _is_up(tournament: Tournament, now: datetime) -> bool:
    return not tournament.paused_at and tournament.due_at is not None and now >= tournament.due_at


def _put_off_for_maintenance(tournament: Tournament, now: datetime) -> bool:
    """A round that is already drawn starts: its players have been called to their tables."""
    if now < (tournament.due_at or tournament.starts_at) or not holds_matches():
        return False
    if tournament.upcoming:
        tournament.starts_at = now + MAINTENANCE_STEP
    else:
        tournament.due_at = now + MAINTENANCE_STEP
    return True


def _gather(tournament: Tournament, now: datetime) -> bool:
    if tournament.phase == Phase.OPEN:
        if opens := now >= tournament.starts_at - CHECK_IN:
            entries.open_check_in(tournament)
        return opens
    if now < tournament.starts_at:
        return False
    if entries.ready(tournament).count() >= draw.LEAST_ENTRANTS:
        entries.close_check_in(tournament)
        store.begin_phase(tournament, Phase.BREAK, now, 0)
        return True
    if hopeless := now >= tournament.starts_at + WAIT_FOR_ENTRANTS:
        organising.call_off(tournament, None, "")
    return hopeless


def _draw_round(
    tournament: Tournament, now: datetime, prepared: draw.Draw, new_secret: Callable[[], str]
) -> None:
    store.poke_tables(store.current_tables(tournament))
    if not prepared.tables:
        finish(tournament, now)
        return
    draw.save(tournament, prepared, new_secret)
    spread = store.spread_seconds(len(prepared.seeds))
    seconds = SEEDING_SECONDS + max(READING_SECONDS * settings.PACE, spread)
    store.begin_phase(tournament, Phase.SEATING, now, seconds)
    tables.summon_players(tournament)


def _watch_round(tournament: Tournament, now: datetime) -> bool:
    if not store.current_tables(tournament).filter(seen_revision=0).exists():
        _close_round(tournament, now)
        return True
    tables.remind_missing(tournament, now)
    if _give_back_outages(tournament, now):
        return True
    return _is_up(tournament, now) and tables.finish_some(tournament)


def _give_back_outages(tournament: Tournament, now: datetime) -> bool:
    """The time when the site was down is not the round's."""
    assert tournament.timed_from and tournament.due_at
    reached = tournament.timed_from.timestamp()
    lost = 0.0
    for outage in Outage.objects.filter(ended__gt=reached).order_by("began"):
        lost += max(0, outage.ended - max(outage.began, reached))
        reached = max(reached, outage.ended)
    # Less than a millisecond is what rounding leaves of an outage already given back.
    if lost < 0.001:
        return False
    tournament.due_at += timedelta(seconds=lost)
    tournament.timed_from = datetime.fromtimestamp(reached, now.tzinfo)
    return True


def _close_round(tournament: Tournament, now: datetime) -> None:
    tournament.drawn_rounds.filter(number=tournament.round_number).update(closed=True)
    tables.open_deals(tournament)
    round_ = report.build(tournament).rounds[-1]
    store.poke_tables(store.current_tables(tournament))
    if is_last(tournament, round_):
        finish(tournament, now)
        return
    if not round_.knockout:
        missing = [side.entrant for table in round_.tables for side in table.people if not side.sat]
        entries.mark_away(tournament, missing)
    store.begin_phase(tournament, Phase.BREAK, now, tournament.break_seconds)


def is_last(tournament: Tournament, round_: RoundScores) -> bool:
    return round_.is_final or (round_.number == tournament.rounds and not tournament.cut)


def finish(tournament: Tournament, now: datetime) -> None:
    tournament.phase, tournament.ended_at, tournament.due_at = Phase.FINISHED, now, None
    award_trophies(tournament)


def award_trophies(tournament: Tournament) -> None:
    """Again after each revised result. Only a change is announced."""
    best = listings.podium(tournament, report.build(tournament))
    places = {row.entrant: row.rank for row in best}
    entrants: QuerySet[Entrant] = tournament.entrants.all()
    for entrant in entrants.exclude(trophy=None).exclude(pk__in=places):
        entrant.trophy = None
        entrant.save(update_fields=["trophy"])
        text = gettext_noop("After a ruling, you are no longer on the podium of %(tournament)s.")
        store.tell(tournament, entrant, text)
    for entrant in entrants.filter(pk__in=places):
        if entrant.trophy != places[entrant.pk]:
            entrant.trophy = places[entrant.pk]
            entrant.save(update_fields=["trophy"])
            text = gettext_noop("You are on the podium of %(tournament)s, in place %(place)s.")
            store.tell(tournament, entrant, text, place=places[entrant.pk])
    signals.standings_settled.send(Tournament, tournament=tournament)
