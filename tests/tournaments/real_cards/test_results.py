"""From a table's pad or slip to the standings, through the desk's pages."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.scorepads import writing
from tests.tournaments.events import organiser
from tests.tournaments.real_cards.nights import (
    byes,
    draw,
    drawn,
    last_round,
    points,
    score,
    seating,
    url,
    write_hand,
)
from tests.visitors import logged_in
from tournaments.rehearsal import real_cards
from tournaments.reporting import audit
from tournaments.store import current_tables


@pytest.fixture
def desk(db):
    client = logged_in(organiser())
    client.cookies["django_language"] = "en"
    return client


def typed(desk, night, table, totals, **more):
    address = url("result", night, table.pk)
    shown = desk.get(address).context["form"].initial
    fields = {name: shown[name] for name in ("seating", "replaces")}
    fields |= {f"total_{at}": total for at, total in enumerate(totals)}
    return desk.post(address, fields | more)


def accept(desk, night, table, version, **more):
    fields = {"table_id": table.pk, "version": version, "replaces": 0}
    return desk.post(url("room", night, "accept"), fields | more)


def test_the_desk_accepts_only_the_sheet_that_it_saw(desk):
    night = drawn(8)
    table = current_tables(night)[0]
    quiet = desk.get(url("desk", night)).context["version"]
    seen = write_hand(table)
    page = desk.get(url("desk", night), headers={"HX-Request": "true", "X-Seen": quiet})
    assert "Result sent" in page.text

    changed = write_hand(table, (3, 7, 2, 1), was=seen.lines[0])
    assert "has changed its score sheet" in accept(desk, night, table, seen.version).text
    assert accept(desk, night, table, changed.version).status_code == 302
    assert [side.total for side in last_round(night).tables[0].sides] == [-5, 7, 2, 1]
    assert [each.sitting.number for each in desk.get(url("desk", night)).context["still_out"]] == [
        2
    ]
    with pytest.raises(writing.Locked):
        write_hand(table, was=changed.lines[0])

    desk.post(url("room", night, "give-back"), {"table_id": table.pk})
    again = write_hand(table, was=changed.lines[0])
    assert "has sent a corrected result" in desk.get(url("desk", night)).text
    accept(desk, night, table, again.version, replaces=1, reason="Eller karışmış.")
    assert last_round(night).tables[0].sides[0].total == 7 and not list(audit.differences())


def test_a_correction_needs_a_reason_is_public_and_leaves_the_draw(desk, client):
    night = drawn(4)
    table, names = current_tables(night).get(), seating(night)[0]
    following = seating(draw(score(night)))
    assert "needs a reason" in typed(desk, night, table, [-9, 7, 5, 3]).text
    assert points(night)[names[0]] == 4

    assert typed(desk, night, table, [-9, 7, 5, 3], reason="<Eksi> unutulmuş").status_code == 302
    assert [points(night)[name] for name in names] == [1, 4, 3, 2] and seating(night) == following
    for page in (url("detail", night), url("print", night, "standings")):
        text = client.get(page).text
        assert "&lt;Eksi&gt; unutulmuş" in text and "<del>9</del> → <ins>-9</ins>" in text
    stale = typed(desk, night, table, [1, 2, 3, 4], reason="Öbür masadan", replaces=1)
    assert "has changed meanwhile" in stale.text


def test_totals_are_checked_and_kept_on_the_page(desk):
    night = drawn(4)
    table = current_tables(night).get()
    blank = typed(desk, night, table, [12, "", 5, 3])
    assert "Type the total" in blank.text and 'value="12"' in blank.text
    assert (
        "seats at this table have changed" in typed(desk, night, table, [1] * 4, seating="1").text
    )
    assert typed(desk, night, table, [10**6, 1, 1, 1]).context["form"].errors.keys() == {"total_0"}
    assert not table.typed_results.exists()
    typed(desk, night, table, [-12, "", -5, -3], absent=[1])
    assert [points(night)[name] for name in seating(night)[0]] == [2, 0, 3, 4]


@pytest.mark.parametrize(
    ("settings", "totals", "due"),
    [
        ({"game": "batak-esli"}, [9, 4], [9, 4]),
        ({"game": "yanik", "partners": True}, [1, 20, 3, 40], [4, 60]),
    ],
)
def test_pairs_type_as_many_totals_as_their_game_writes(desk, settings, totals, due):
    night = drawn(2, **settings)
    typed(desk, night, current_tables(night).get(), totals)
    sides = last_round(night).tables[0].sides
    assert [(side.total, side.points) for side in sides] == list(zip(due, (3, 1), strict=True))


def test_only_the_slips_have_the_links_that_write(desk, client):
    night = drawn(9)
    keys = [table.pad.write_key for table in current_tables(night)]
    slips = desk.get(url("slips", night), {"table": 2}).text
    assert [key in slips for key in keys] == [False, True]
    public = [url("detail", night) + f"?tab={tab}" for tab in ("seats", "tables")]
    public += [url("projector", night), url("print", night, "tables"), url("print", night, "names")]
    for page in [*public, url("download", night, "results.csv")]:
        text = client.get(page).text
        assert byes(night)[0] in text and not any(key in text for key in keys), page
    assert client.get(night.short_url.upper()).url == night.get_absolute_url()


def test_audit_finds_a_result_that_was_tampered_with(db, capsys):
    night = score(drawn(4, rounds=1))
    call_command("audit")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE tournaments_typedresult SET totals = %s", ["[1, 7, 5, 3]"])
    with pytest.raises(SystemExit):
        call_command("audit")
    assert f"tournament {night.code}: round 1, table 1: the places" in capsys.readouterr().out


def test_a_round_of_256_draws_its_pages_with_as_many_queries_as_one_of_9(desk):
    def queries(entrants):
        night = real_cards.sample(organiser(), entrants=entrants)
        pages = real_cards.pages(night) | {"seats": url("seats", night)}
        pages |= {tab: f"{url('desk', night)}?tab={tab}" for tab in ("standings", "more")}
        counted = {}
        for name, page in pages.items():
            with CaptureQueriesContext(connection) as made:
                assert desk.get(page).status_code == 200
            counted[name] = len(made)
        return counted

    desk.get("/tournaments/")
    assert queries(9) == queries(256)
