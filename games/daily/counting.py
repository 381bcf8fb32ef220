"""What the sweep does for the days: it takes in scores, closes a day, and sums it up."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import cache
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from games import bots
from games.daily import par, scoring
from games.daily.models import SEAT, Day, Entry, today
from games.daily.scoring import Summary, Table
from games.matches import control, deals, store
from games.matches.models import Level, Result
from kagitoyna.core.steps import ROWS_A_STEP


def steps() -> Iterator[int]:
    """Each is safe to repeat, and none depends on the time at which it runs."""
    for day in _without_par():
        if bots.is_ready(Level.USTA, day.game):
            Day.objects.filter(pk=day.pk).update(par=par.played_by_usta(day))
            yield 1
    for entry_id in _uncollected():
        collect(entry_id)
        yield 1
    for day in Day.objects.filter(closed=False, date__lt=today()).order_by("date"):
        yield from _close(day)
    uncounted = Day.objects.filter(counted__lt=F("revision")).order_by("date")
    for day_id in list(uncounted.values_list("pk", flat=True)):
        day = Day.objects.get(pk=day_id)
        if day.par or not day.entries.exists():
            yield from _count(day)


@transaction.atomic
def collect(entry_id: int) -> None:
    """Takes the scores of an ended try. A ruling that voids it, or puts it last, leaves none."""
    entries = Entry.objects.filter(pk=entry_id)
    day = Day.objects.select_for_update(no_key=True).filter(pk__in=entries.values("day"))
    revision = day.values_list("revision", flat=True).first()
    entry = entries.filter(seen_revision__lt=F("match__result_revision")).first()
    if entry is None or revision is None:
        return
    live = store.live_of(entry.match)
    result = live.rules.result(live.state)
    struck = live.void or SEAT in live.put_last
    entry.scores = [] if struck else [scores[SEAT] for scores in result.sheet]
    entry.finished, entry.seen_revision = result.finished, entry.match.result_revision
    entry.revision = revision + entry.ranked
    entry.save(update_fields=["scores", "finished", "seen_revision", "revision"])
    day.update(revision=entry.revision)


def _without_par() -> QuerySet[Day]:
    """A day that nobody has tried needs none."""
    return Day.objects.filter(Exists(Entry.objects.filter(day=OuterRef("pk"))), par__isnull=True)


def _uncollected() -> list[int]:
    ended = Entry.objects.filter(seen_revision=0, match__ended_at__isnull=False)
    ruled = Result.objects.filter(
        revision__gt=1, match__daily_entry__seen_revision__lt=F("revision")
    )
    return [
        *ended.values_list("pk", flat=True),
        *ruled.order_by().values_list("match__daily_entry", flat=True),
    ]


def _close(day: Day) -> Iterator[int]:
    """The secret opens only when no try can go on."""
    in_play = day.entries.filter(seen_revision=0)
    for entry_id, match_id in list(in_play.values_list("pk", "match")):
        control.abandon(match_id)
        collect(entry_id)
        yield 1
    with transaction.atomic():
        unclosed = Day.objects.select_for_update(no_key=True).filter(pk=day.pk, closed=False)
        if unclosed.values_list("pk").first() and not in_play.exists():
            deals.open_shared(day.deal_set_id)
            unclosed.update(closed=True, revision=F("revision") + int(day.entries.exists()))


def _count(day: Day) -> Iterator[int]:
    ranked = day.entries.filter(ranked=True, seen_revision__gt=0, revision__lte=day.revision)
    rows: list[Any] = list(
        ranked.order_by("revision").values_list("pk", "user", "scores", "percent")
    )
    field = scoring.field_of((scores for _pk, _user, scores, _stored in rows), day.hands)

    @cache
    def of_hand(hand: int, score: int) -> float:
        low_wins = day.rules.low_wins
        return scoring.hand_percent(
            score, field[hand], day.par[hand], low_wins=low_wins, among=True
        )

    percents = {
        user: scoring.day_percent(map(of_hand, range(day.hands), scores), day.hands)
        for _pk, user, scores, _stored in rows
    }
    if day.closed:
        yield from _write(
            [(pk, percents[user]) for pk, user, _, was in rows if was != percents[user]]
        )
        sunday = day.monday + timedelta(days=6)
        later = Day.objects.filter(game=day.game, date__gt=day.date, date__lte=sunday)
        later.update(revision=F("revision") + 1)
    week = Counter[int](_earlier_in_the_week(day))
    week.update(percents)
    totals = {user: round(float(total), 1) for user, total in week.items()}
    summary = msgspec.to_builtins(Summary(field, Table.of(percents), Table.of(totals)))
    unchanged = Day.objects.filter(pk=day.pk, counted__lt=day.revision)
    yield unchanged.update(summary=summary, counted=day.revision)


def _write(percents: list[tuple[int, float]]) -> Iterator[int]:
    for start in range(0, len(percents), ROWS_A_STEP):
        some = percents[start : start + ROWS_A_STEP]
        entries = [Entry(pk=pk, percent=percent) for pk, percent in some]
        yield Entry.objects.bulk_update(entries, ["percent"])


def earlier_entries(day: Day) -> QuerySet[Entry]:
    """Those that count towards the day's week, before the day itself."""
    days = Day.objects.filter(game=day.game, date__gte=day.monday, date__lt=day.date)
    return Entry.objects.filter(day__in=days.values("pk"), percent__isnull=False)


def _earlier_in_the_week(day: Day) -> dict[int, int]:
    return dict(earlier_entries(day).values_list("user").annotate(Sum("percent")))
