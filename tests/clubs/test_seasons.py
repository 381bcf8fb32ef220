import io
import re
from random import Random

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import entering, founding, members
from clubs.seasons import standings
from games.matches.models import Seat
from games.matches.settlement import results
from kagitoyna.core.errors import Forbidden, Refused
from tests.clubs.nights import (
    FOUR,
    correct,
    event_of,
    joined,
    member,
    night,
    play,
    season_of,
    totals,
    url,
)
from tests.tables import account
from tests.visitors import logged_in
from tools.bench import club_season
from tournaments.rehearsal import autoplay, real_cards
from tournaments.running import entries, progress
from tournaments.running.real_cards import field


def test_nights_add_up_to_a_champion_and_a_correction_changes_them(club, client):
    season = season_of(club, nights=3, best=2)
    night(club, season, FOUR)
    second = night(club, season, FOUR)
    assert not standings.table_of(season).over
    night(club, season, FOUR[::-1])
    assert totals(season) == list(zip(FOUR[:2] + FOUR[:1:-1], [14, 10, 8, 8], strict=True))
    with pytest.raises(Refused):
        event_of(club, season=season)
    correct(second, FOUR[::-1])
    page = client.get(season.get_absolute_url()).text
    assert re.search(r'class="champion.*?<strong><bdi>(.*?)<', page, re.S)[1] == "Şule Ak"
    assert totals(season)[0] == ("Şule Ak", 14)


def test_names_typed_at_the_desk_count_once_they_are_on_the_list(club, owner):
    members.add(club.pk, owner, ["AYŞE KAYA"])
    event = event_of(club, season=(season := season_of(club)))
    field.add(event.tournament_id, owner, [[field.Named(name, None)] for name in FOUR])
    play(event, FOUR)
    assert totals(season) == [("AYŞE KAYA", 7)]
    assert logged_in(owner).get(season.get_absolute_url()).context["others"] == sorted(FOUR[1:])
    members.add(club.pk, owner, ["Şule Ak"])
    joined(club, "Fırsatçı", "Işık Er")
    assert totals(season) == [("AYŞE KAYA", 7), ("Şule Ak", 1)]


def test_an_online_night_is_for_members_and_follows_a_ruling(club, owner):
    users = [owner, *(joined(club, name) for name in ("Bir", "İki", "Üç"))]
    event = event_of(club, season=(season := season_of(club)), real_cards=False)
    tournament = event.tournament
    with pytest.raises(Forbidden, match="Çınaraltı"):
        entries.enter(tournament.pk, account("Yabancı"))
    members.add(club.pk, owner, ["Hesapsız"])
    with pytest.raises(Refused, match="Hesapsız"):
        entering.enter(event, owner, club.members.values_list("pk", flat=True))
    assert entering.enter(event, owner, [member(club, user.name).pk for user in users]) == 4
    assert not tournament.entrants.filter(checked_in=True)
    tournament.entrants.update(checked_in=True, level="acemi")
    autoplay.play_out(tournament, Random(1))
    (first, points), *_others = totals(season)
    seat = Seat.objects.get(name=first)
    results.revise(seat.match_id, "ruling:1", put_last=[seat.index])
    progress.advance(tournament.pk)
    assert (points, totals(season)[-1]) == (7, (first, 1))


def test_pairs_are_chosen_or_drawn_and_both_partners_score(club, owner):
    members.add(club.pk, owner, FOUR)
    event = event_of(club, season=(season := season_of(club)), game="yanik", partners=True)
    ids = [member(club, name).pk for name in FOUR]
    with pytest.raises(Refused, match="3"):
        entering.enter(event, owner, ids[:3])
    assert [entering.enter(event, owner, some) for some in (ids[:2], ids, ids)] == [2, 2, 0]
    real_cards.play(event.tournament, None, Random(1))
    assert dict(totals(season)) in (
        dict(zip(FOUR, points, strict=True)) for points in ([6, 6, 3, 3], [3, 3, 6, 6])
    )


def test_names_stay_text_in_both_exports(club, client):
    names = ["=1+Ali", "007 Can", "Ekim 5", "Şule; Ak"]
    night(club, season := season_of(club), names)
    text = client.get(url("season_file", club, season.code, "csv")).content.decode()
    assert text.startswith("\ufeffSıra;Üye;Puan;")
    lines = ["1;'=1+Ali;7;1;7", "2;'007 Can;5;1;5", "3;'Ekim 5;3;1;3", '4;"Şule; Ak";1;1;1']
    assert text.splitlines()[1:] == lines
    book = client.get(url("season_file", club, season.code, "xlsx")).content
    sheet = openpyxl.load_workbook(io.BytesIO(book)).active
    assert [(cell.value, cell.data_type) for cell in sheet["B"][1:]] == [(n, "s") for n in names]
    assert sheet["C2"].value == 7


def test_a_preview_says_no_more_than_the_club_shows(club, owner, client):
    event = night(club, season := season_of(club), FOUR)

    def head(seen_by):
        founding.edit(club.pk, owner, seen_by=seen_by)
        pages = (client.get(path).text for path in (url("club", club), season.get_absolute_url()))
        return "".join(page.split("</head>")[0] for page in pages)

    assert all(part in head("all") for part in ("Ayşe Kaya", "table.png"))
    assert "Kış Ligi" in head("link") and not re.search("Ayşe|table.png", head("link"))
    assert not re.search("Çınaraltı|Kış|Ayşe|table.png", head("members"))
    assert "Ayşe" not in client.get(url("club", club)).text
    for path in (event.tournament.get_absolute_url(), url("season_picture", club, season.code)):
        assert (client.get(path).status_code, logged_in(owner).get(path).status_code) == (403, 200)


def test_a_season_of_300_members_and_40_nights_takes_no_more_queries(owner):
    client = logged_in(owner)

    def queries(season):
        counts = {}
        for name, path in club_season.pages(season).items():
            with CaptureQueriesContext(connection) as made:
                assert client.get(path).status_code == 200
            counts[name] = len(made)
        return counts

    large = club_season.season(owner, 300, 40, players=40)
    assert queries(large) == queries(club_season.season(owner, 8, 2, players=4))
    assert len(standings.table_of(large).lines) > 290
