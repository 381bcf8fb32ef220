"""Making a day, and beginning a try at it."""

from contextlib import suppress
from datetime import date, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.daily.models import Day, Entry, today
from games.matches import creation, deals
from games.matches.creation import Player
from games.matches.models import Level, Match
from kagitoyna.core.celery import wake
from kagitoyna.core.errors import Refused

SWEEP = "games.daily.tasks.sweep"


def present_day(game: str) -> Day:
    """Made for whoever looks first, so that its commitment shows before any card."""
    date_ = today()
    days = Day.objects.filter(game=game, date=date_).select_related("deal_set")
    if day := days.first():
        return day
    with suppress(IntegrityError), transaction.atomic():
        # One revision on, so that the week so far is counted before anybody has played.
        Day.objects.create(game=game, date=date_, deal_set=deals.create(shared=True), revision=1)
        wake(SWEEP)
    return days.get()


@transaction.atomic
def begin(day_id: int, user: User) -> Match:
    """A person's one try, or the practice that they have under way, if they have begun it."""
    sanctions.check_may_play(user)
    day = Day.objects.select_for_update(no_key=True).defer("summary").get(pk=day_id)
    if day.date < today() and not day.closed:
        raise Refused(_("That day has just ended. It opens for practice in a moment."))
    own = day.entries.filter(user=user, practice=day.closed).select_related("match")
    if begun := (own.filter(match__ended_at=None) if day.closed else own).first():
        return begun.match
    players = [Player(user), *[Player(level=Level.USTA)] * (day.rules.seats - 1)]
    match = creation.start_match(
        players, Match.Kind.DAILY, day.deal_set, bot_seed=day.bot_seed, **day.terms
    )
    ranked = not (user.is_guest or day.closed)
    day.entries.create(user=user, match=match, ranked=ranked, practice=day.closed)
    if day.par is None:
        wake(SWEEP)
    return match


def on_their_day(user: User) -> QuerySet[Entry]:
    return user.daily_entries.filter(practice=False)


def streak(user: User) -> int:
    """The days in a row with a finished try at any game. Today's may be still to come."""
    finished = on_their_day(user).filter(finished=True)
    dates: set[date] = set(finished.values_list("day__date", flat=True))
    last = today() if today() in dates else today() - timedelta(days=1)
    days = 0
    while last - timedelta(days=days) in dates:
        days += 1
    return days
