import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.matches.models import Seat
from tests.tables import play_out, table


@pytest.mark.django_db(transaction=True)
def test_statistics_go_into_their_columns_and_come_back():
    play_out(table(game="batak", hands=3))
    Seat.objects.filter(match=play_out(table(game="yanik")), index=1).update(
        burns=2, statistics={"burns": 2}
    )
    table(game="batak")
    for seat in Seat.objects.filter(match__game="batak", place__isnull=False):
        seat.statistics = {name: seat.statistics[name] for name in ("bids_won", "bids_made")}
        seat.save()
    Seat.objects.filter(match__game="yanik").exclude(index=1).update(
        burns=0, statistics={"burns": 0}
    )
    kept = list(Seat.objects.values_list("statistics", flat=True))
    assert sum(each.get("bids_won", 0) for each in kept) == 3

    before, executor = ("matches", "0006_deal_set_opening"), MigrationExecutor(connection)
    try:
        executor.migrate([before])
        seats = executor.loader.project_state(before).apps.get_model("matches", "Seat").objects
        assert list(seats.values("bids_won", "bids_made")[:4]) == kept[:4]
    finally:
        call_command("migrate", verbosity=0)
    assert list(Seat.objects.values_list("statistics", flat=True)) == kept
