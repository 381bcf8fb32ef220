from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.ratings.models import Rating
from tests.tables import account
from tests.visitors import logged_in
from tournaments.models import Chair, Series, Tournament
from tournaments.rehearsal import autoplay
from tournaments.running import creation, organising, repeating

pytestmark = pytest.mark.django_db
FORM = {
    **{"name": "Akşam Batağı", "game": "batak", "format": "swiss", "rounds": 3, "hands": 5},
    **{"cap": 64, "first_at": "2020-01-01T21:00", "hours": 24, "active": "on"},
}


@pytest.fixture
def operator():
    return account("Yonetici", is_staff=True, is_superuser=True)


def schedule(operator, **changed):
    return logged_in(operator).post(reverse("admin:tournaments_series_add"), FORM | changed)


def test_there_is_always_a_next_one_and_a_missed_week_is_not_made_up_for(operator):
    schedule(operator)
    series, first = Series.objects.get(), Tournament.objects.get()
    assert timezone.localtime(first.starts_at).hour == 21
    assert timedelta(0) < first.starts_at - timezone.now() <= timedelta(days=1)
    for now in (timezone.now(), *[first.starts_at + timedelta(days=7, hours=1)] * 2):
        repeating.make_next(series.pk, now)
    starts = list(Tournament.objects.order_by("pk").values_list("starts_at", flat=True))
    assert starts == [first.starts_at, first.starts_at + timedelta(days=8)]


def test_a_cancelled_one_is_skipped_and_a_series_stops_with_its_organiser(operator):
    schedule(operator)
    series, first = Series.objects.get(), Tournament.objects.get()
    organising.cancel(first.pk, operator, "bayram")
    repeating.make_next(series.pk, timezone.now())
    assert Series.objects.get().latest.starts_at == first.starts_at + timedelta(days=1)
    operator.is_staff = False
    operator.save()
    repeating.make_next(series.pk, first.starts_at + timedelta(days=2))
    assert not Series.objects.get().active and Tournament.objects.count() == 2


@pytest.mark.parametrize(
    "fault", [{"rounds": 99}, {"game": "yanik", "duplicate": "on"}, {"cap": ""}]
)
def test_impossible_settings_are_refused_in_the_form(operator, fault):
    assert schedule(operator, **fault).context["errors"] and not Series.objects.exists()


@pytest.mark.parametrize("shape", [{"rounds": 2}, {"format": "knockout"}])
def test_ratings_seed_the_first_round_and_keep_the_best_apart(operator, shape):
    users = [account(f"Oyuncu {number}") for number in range(8)]
    for number, user in enumerate(users):
        Rating.objects.create(user=user, game="batak", mean=800 - 50 * number)
    cup = creation.create(operator, name="Kupa", game="batak", hands=1, **shape)
    autoplay.enter_all(cup, users, "")
    autoplay.start_round(cup)
    chairs = list(Chair.objects.order_by("seed"))
    assert [chair.entrant.user for chair in chairs] == users
    assert chairs[0].table_id != chairs[1].table_id
