import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.people import log_in
from tools.driver.playing import await_turn, play_turn
from tools.stack.process import wait_for

pytestmark = pytest.mark.browser

PLAYERS = ["Turnuvacı İrem", "Turnuvacı Işık"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def create(page):
    page.goto("/tournaments/")
    page.get_by_role("link", name="Turnuva kur", exact=True).click()
    page.get_by_label("Turnuva adı").fill("Kış Kupası")
    page.get_by_label("El sayısı").fill("1")
    page.locator("#id_turn_seconds").select_option("120")
    page.get_by_label("Tur sayısı").fill("1")
    page.get_by_label("Turlar arası mola").fill("600")
    page.get_by_label("Final elemesi").select_option("2")
    press(page, "Turnuvayı kur")
    expect(page.locator(".errorlist")).to_contain_text("4, 8, 16, 32, 64")
    assert_accessible(page)
    page.get_by_label("Final elemesi").select_option("4")
    press(page, "Turnuvayı kur")
    expect(page.locator(".stage")).to_contain_text("Gelenler bildiriliyor")
    return page.url


def taken_to_a_table(players, round_name):
    for page in players:
        expect(page.locator(".tournament-bar")).to_contain_text(round_name)
        expect(page).to_have_url(re.compile("/table/"))


def play_a_card_each(players):
    played = set()

    def both_have_played():
        for page in players:
            state = play_turn(page)
            if "mine" in state and state["phase"] == "play":
                played.add(page)
        return len(played) == len(players)

    wait_for(both_have_played, "both to play")


def run_out_of_time(site, address):
    site.run(f"""
        import time
        from django.utils import timezone
        from games.matches.models import Seat
        from tournaments import store
        from tournaments.models import Tournament
        own = Tournament.objects.get(code={address.split("/")[-2]!r})
        seats = Seat.objects.filter(match__tournament_table__round__tournament=own)
        while seats.filter(arrived=False).exclude(user=None).exists():
            time.sleep(0.1)
        with store.changing(own.pk) as tournament:
            tournament.due_at = timezone.now()
    """)


def test_an_organiser_and_two_players_go_from_creation_to_the_podium(site, new_page):
    organiser = new_page(timezone_id="America/New_York")
    players = irem, isik = new_page(phone=True), new_page(phone=True)
    log_in(site, organiser, "Turnuvacı Düzen")
    address = create(organiser)
    organiser.get_by_role("link", name="Düzenleyici sayfası").click()

    for page, name in zip(players, PLAYERS, strict=True):
        log_in(site, page, name)
        page.goto(address)
        press(page, "Turnuvaya katıl")
        expect(organiser.get_by_role("row", name=name)).to_contain_text("Burada")
    press(organiser, "Şimdi başlat")
    taken_to_a_table(players, "1. tur")

    press(irem, "Düzenleyiciyi çağır")
    expect(organiser.locator(".called")).to_contain_text(f"{PLAYERS[0]} seni çağırıyor")
    press(organiser, "Saati durdur")
    expect(isik.locator("#table")).to_contain_text("durduruldu")
    organiser.get_by_label("Duyuru").fill("Çaylar <b>bizden</b>")
    press(organiser, "Duyur")
    expect(isik.locator(".tournament-bar")).to_contain_text("Çaylar <b>bizden</b>")
    assert_accessible(organiser)
    press(organiser, "Saati çalıştır")
    play_a_card_each(players)
    run_out_of_time(site, address)

    irem.locator("#to-standings").click()
    expect(irem.locator(".stage")).to_contain_text("Mola")
    expect(irem.locator(".standings tbody tr")).to_have_count(2)
    press(organiser, "Şimdi başlat")
    taken_to_a_table(players, "2. tur")
    organiser.goto(f"{address}projector/")
    expect(organiser.locator(".bracket")).to_contain_text("Final masası")
    run_out_of_time(site, address)

    expect(organiser.locator(".podium li")).to_have_count(2)
    assert_accessible(organiser)
    irem.locator("#to-standings").click()
    expect(irem.locator(".podium li")).to_have_count(2)
    assert sorted(irem.locator(".podium .name").all_inner_texts()) == sorted(PLAYERS)
    assert_accessible(irem)
    irem.locator(".standings").get_by_role("link", name=PLAYERS[0]).click()
    expect(irem.locator(".trophy")).to_contain_text("Kış Kupası")


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_a_player_waits_at_the_table_and_is_dealt_in_without_a_new_page(site, new_page, game):
    page, name = new_page(phone=True), f"Bekleyen {game}"
    log_in(site, page, name)
    pk, address = site.run(f"""
        from django.db import transaction
        from accounts.models import User
        from tests.tournaments import events
        from tournaments.rehearsal import autoplay
        with transaction.atomic():
            cup = events.created(game={game!r}, turn_seconds=120)
            autoplay.enter_all(cup, [User.objects.get(username={name!r})])
            autoplay.enter_all(cup, events.people(1, "Rakip {game} "), "orta")
            events.settle(cup, events.later())
            type(cup).objects.filter(pk=cup.pk).update(due_at=events.later(minutes=1))
        answer = cup.pk, cup.get_absolute_url()
    """)
    with page.expect_response("**/seed/"):
        page.goto(f"{address}seat/")
    expect(page.locator("#waiting-seat")).to_contain_text(f"Rakip {game} 0")
    assert_accessible(page)
    page.evaluate("window.isSamePage = true")
    change = f"""
        from tests.tournaments import events
        from tournaments.running import organising
        from tournaments.models import Tournament
        own = Tournament.objects.filter(pk={pk})
    """
    site.run(f"{change}    own.update(due_at=events.later())")
    expect(page).to_have_url(re.compile("/table/"))
    expect(page.locator("#table")).to_have_attribute("data-ready", "")
    await_turn(page)
    play_turn(page)
    expect(page.locator(".tournament-bar .countdown")).to_be_visible()
    assert page.evaluate("window.isSamePage")
    site.run(f"{change}    organising.cancel({pk}, events.organiser())")
