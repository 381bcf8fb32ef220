from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from accounts import lifecycle, signals
from accounts.models import LedgerEntry, User
from games import bots
from games.catalogue import NAMES
from games.daily import counting, scoring, tries
from games.daily.models import Day, Entry
from games.daily.showing import Shown
from games.disputes import checks
from games.matches import actions, records, store, turns
from games.matches.settlement import results
from games.rules import fairness
from games.rules.moves import move_to_json
from tests.tables import account, next_message, play_out, until_a_person_is_on_turn
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db
PAGE = "/daily/batak/"


@pytest.fixture(autouse=True)
def _warm():
    bots.bots_of("batak").warm_up()


@pytest.fixture
def next_day(monkeypatch):
    def move_on(days=1):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(days=days))

    return move_on


def sweep():
    for _ in range(2):
        list(counting.steps())


def begin(user, game="batak"):
    return tries.begin(tries.present_day(game).pk, user)


def play(user, level, game="batak"):
    match = begin(user, game)
    while not (live := until_a_person_is_on_turn(match)).ended:
        view = live.rules.view(live.state, 0)
        move = bots.choose(level, view, bots.hand_seed(live.bot_seed, view))
        actions.act(match.pk, user.pk, {**move_to_json(move), "version": live.version})
    match.refresh_from_db()
    return match


def shown(user, match):
    return Shown(Day.objects.get(deal_set=match.deal_set), user)


def test_a_hand_is_scored_against_the_others_and_usta():
    others = [(5, 2), (3, 1), (-6, 1)]
    assert scoring.hand_percent(5, others, 4, low_wins=False, among=True) == 100 * 3.5 / 4
    assert scoring.hand_percent(5, others, 4, low_wins=False, among=False) == 100 * 4 / 5
    assert scoring.hand_percent(3, others, 4, low_wins=True, among=True) == 100 * 3 / 4


@pytest.mark.parametrize("game", NAMES)
@pytest.mark.any_database
def test_whoever_plays_as_usta_does_ties_with_it_and_the_record_verifies(game, next_day):
    user = account("Ayla")
    match = play(user, "usta", game)
    sweep()
    day = shown(user, match)
    assert day.own.scores == day.day.par and len(day.day.par) == 3
    assert (day.result.percent, day.result.rank, day.result.among) == (50, 1, 1)
    next_day()
    sweep()
    assert fairness.check(records.record_of(match)).finished
    assert not any(check.differences for check in checks.check_match(match.pk))
    assert not LedgerEntry.objects.exclude(cause="start").exists()


@pytest.mark.any_database
def test_a_hand_does_not_depend_on_how_the_hands_before_it_went():
    match = begin(account("Ayla"))
    while not (live := until_a_person_is_on_turn(match)).ended:
        view = live.rules.view(live.state, 0)
        level = "acemi" if view.hand_number == 1 else "usta"
        move = bots.choose(level, view, bots.hand_seed(live.bot_seed, view))
        actions.act(
            match.pk, live.sitters[0].user_id, move_to_json(move) | {"version": live.version}
        )
    sweep()
    assert Entry.objects.get().scores[1:] == Day.objects.get().par[1:]


def test_no_other_level_stands_in_while_usta_compiles(monkeypatch):
    match = begin(account("Ayla"))
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: False)
    if (live := store.load(match.pk)).turn == 0:
        actions.act(match.pk, live.sitters[0].user_id, next_message(live))
    before = store.load(match.pk).moves
    assert turns.advance(match.pk).moves == before
    sweep()
    assert Day.objects.get().par is None


def test_there_is_one_try_which_can_be_resumed_and_has_no_hints():
    client = logged_in(account("Ayla"))
    assert tries.present_day("batak").deal_set.commitment in client.get(PAGE).text
    table = client.post(PAGE).url
    assert client.post(PAGE).url == table and "hint-button" not in client.get(table).text
    match = Entry.objects.get().match
    until_a_person_is_on_turn(match)
    assert client.post(reverse("replays:hint", args=[match.code])).status_code == 403
    play_out(match)
    assert client.post(PAGE).url == PAGE and Entry.objects.count() == 1


def test_until_the_day_ends_only_the_player_sees_the_cards_and_nobody_the_secret(next_day):
    user, staff = account("Ayla"), account("Bora", is_staff=True, is_superuser=True)
    match = play(user, "orta")
    sweep()
    own, secret = logged_in(user), match.deal_set.secret
    seen = ("matches:table", "replays:replay", "replays:review")
    for route in (*seen, "replays:record", "replays:result"):
        url = reverse(route, args=[match.code])
        answer = own.get(url)
        assert answer.status_code == (200 if route in seen else 403) and secret not in answer.text
        assert Client().get(url).status_code == logged_in(staff).get(url).status_code == 403
    for url in (PAGE, reverse("replays:verify", args=[match.code])):
        assert secret not in own.get(url).text
    assert not Client().get(PAGE).context["shown"].result
    next_day(3)
    sweep()
    assert secret in Client().get(reverse("replays:record", args=[match.code])).text


def test_the_end_of_the_day_ends_its_tries_and_opens_it_for_practice(next_day):
    user = account("Ayla")
    match = begin(user)
    while not (live := until_a_person_is_on_turn(match)).state.lines:
        actions.act(match.pk, user.pk, next_message(live))
    day, stale = Day.objects.get(), {"day": str(Day.objects.get().date)}
    next_day()
    client = logged_in(user)
    assert client.post(day.get_absolute_url()).status_code == 409
    assert client.post(PAGE, stale).url == PAGE and Entry.objects.count() == 1
    sweep()
    entry = Entry.objects.get()
    assert len(entry.scores) == 1 and not entry.finished and entry.percent <= 33.4
    assert "hint-button" in client.get(client.post(day.get_absolute_url()).url).text
    play_out(Entry.objects.get(practice=True).match)
    sweep()
    after = shown(user, match)
    assert after.practice_result and after.summary.day.size == 1 and tries.streak(user) == 0


def test_a_guests_try_is_not_ranked_even_after_registering():
    client = Client()
    client.post(PAGE)
    guest = User.objects.get()
    user = lifecycle.register("Ayla", "kahve-ve-kagit-42", guest=guest)
    match = play(user, "usta")
    sweep()
    day = shown(user, match)
    assert day.result.percent == 50 and not day.day_lines and not day.own_day


def test_a_guest_who_logs_in_brings_their_try_along():
    Client().post(PAGE)
    guest, user = User.objects.get(), account("Ayla")
    signals.replaced.send(User, user=user, guest_id=guest.pk)
    assert begin(user) == Entry.objects.get(ranked=False).match


def test_the_week_adds_up_the_days_and_a_ruling_reaches_it(next_day):
    next_day(-timezone.localdate().weekday())
    user, matches = account("Ayla"), []
    for _day in range(2):
        next_day()
        match = play(user, "usta")
        matches.append(match)
        sweep()
    day = shown(user, match)
    assert [line.figure for line in day.week_lines] == [100] and tries.streak(user) == 2
    line = day.line_to_share(2)
    assert "🟨🟨🟨" in line and "50" in line
    results.revise(matches[0].pk, "void", void=True)
    sweep()
    assert [line.figure for line in shown(user, match).week_lines] == [50]
    next_day(2)
    assert tries.streak(user) == 0


def test_deleting_an_account_takes_its_tries_out_and_the_download_has_them():
    stays, goes = account("Ayla"), account("Bora")
    match = play(stays, "usta")
    play(goes, "acemi")
    begin(goes, "yanik")
    sweep()
    assert shown(stays, match).summary.day.size == 2
    assert len(lifecycle.export(goes)["daily_deals"][0]["scores"]) == 3
    lifecycle.erase(goes)
    sweep()
    day = shown(stays, match)
    assert [(line.person, line.figure) for line in day.day_lines] == [(stays, 50)]


def test_the_page_takes_as_many_queries_however_many_have_played():
    client, counts = logged_in(user := account("Ayla")), []
    for names in ([user], [account("Bora"), account("Cem")]):
        for each in names:
            play(each, "orta")
        sweep()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(PAGE).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("path", ["/daily/poker/", "/daily/batak/2999-01-01/", "/daily/batak/x/"])
def test_there_is_no_such_day(client, path):
    assert client.get(path).status_code == client.post(path).status_code == 404
