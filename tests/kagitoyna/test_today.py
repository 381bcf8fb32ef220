"""The admin's first page."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match
from games.rooms import seating
from tests.disputes.court import moderator, report, rule
from tests.tables import account, play_out, table
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db


def first_page(user):
    client = logged_in(user)
    client.cookies["django_language"] = "en"
    page = client.get("/admin/").text
    figures = re.findall(r"<li><b>(\d+)</b> (?:<a.*?>)?([\w ]+)", page)
    return {label: int(number) for number, label in figures}, page


def test_today_leaves_out_yesterday_and_the_bots():
    yesterday = timezone.localtime().replace(hour=0, minute=0) - timedelta(minutes=1)
    old, new = account("Eski", date_joined=yesterday), account("Yeni")
    User.objects.create_user("guest:1", is_guest=True)
    Match.objects.filter(pk=play_out(table(old)).pk).update(ended_at=yesterday)
    play_out(table(new))
    table(new)
    seating.open_room(old, game="batak")
    assert first_page(account("Kök", is_staff=True, is_superuser=True))[0] == {
        "Matches in play": 1,
        "Matches finished today": 1,
        "Players today": 1,
        "Waiting rooms": 1,
        "Running tournaments": 0,
        "New accounts today": 2,
        "New guests today": 1,
    }


def test_staff_see_only_what_their_lists_would_show():
    judge, player = moderator("Hakem"), account("Oyuncu")
    own, other, settled = table(player, judge), table(player), table(player)
    for match in (own, other, settled):
        report(match, player, "scoring")
    rule(judge, settled.case, "dismiss")
    figures, page = first_page(judge)
    assert "Running tournaments" not in figures and "Open cases: 1" in page
    assert re.findall(r"case/(\d+)/change/\">Case", page) == [str(other.case.pk)]
    figures, page = first_page(account("Yetkisiz", is_staff=True))
    assert not figures and "Open cases" not in page


def test_no_query_reads_a_whole_table_that_grows():
    root = account("Kök", is_staff=True, is_superuser=True)
    with CaptureQueriesContext(connection) as queries:
        first_page(root)
    counts = [query["sql"] for query in queries if "COUNT(" in query["sql"]]
    on_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        if not on_sqlite:
            cursor.execute("SET LOCAL enable_seqscan = off")
        for sql in counts:
            cursor.execute(f"EXPLAIN {'QUERY PLAN' if on_sqlite else ''} {sql}")
            plan = "\n".join(row[-1] for row in cursor.fetchall())
            assert not re.search(r"SCAN \w+$|Seq Scan", plan, re.M), (sql, plan)
    assert len(counts) >= 7
