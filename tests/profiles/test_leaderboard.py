import pytest
from django.db import connection

from accounts import ledger
from games.profiles import ranking, views
from tests.tables import account
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db


def player(name, won):
    user = account(name)
    ledger.post(user.pk, "batak", won, "payout", name)
    return user


def rows(answer):
    return [(rank, balance.user.name) for rank, balance in answer.context["rows"]]


def test_only_those_who_played_that_game_for_points_are_listed(client):
    account("Yeni")
    player("Berabere", 0)
    assert rows(client.get("/leaderboard/batak/")) == [(1, "Berabere")]
    assert rows(client.get("/leaderboard/yanik/")) == []


def test_equal_points_share_a_rank_across_pages(monkeypatch):
    monkeypatch.setattr(views, "ROWS_A_PAGE", 2)
    users = [player(name, won) for name, won in {"A": 5, "B": -5, "C": 11, "D": 5}.items()]
    client = logged_in(users[-1])
    first = client.get("/leaderboard/batak/")
    assert rows(first) == [(1, "C"), (2, "A")]
    assert rows(client.get("/leaderboard/batak/?page=2")) == [(2, "D"), (4, "B")]
    assert "1505 puanla 2. sıradasın" in first.text


@pytest.mark.parametrize("page", ["0", "-1", "x", "9" * 50, "%00"])
def test_a_bad_page_number_shows_a_page(client, page):
    player("A", 5)
    assert rows(client.get(f"/leaderboard/batak/?page={page}")) == [(1, "A")]


def test_the_board_is_read_in_the_order_of_its_index():
    if connection.vendor == "postgresql":
        # It would rather sort so few rows, and now does so only if no index has their order.
        connection.cursor().execute("SET LOCAL enable_sort = off")
    plan = ranking.board("batak")[:50].explain()
    assert "INDEX ranking" in plan or "Scan using ranking" in plan
    assert "TEMP B-TREE" not in plan and "Sort" not in plan
