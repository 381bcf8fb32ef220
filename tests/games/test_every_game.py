"""What every game in the catalogue must pass, from its rules to its payout."""

import json
from random import Random

import pytest
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils import translation
from django.utils.html import escape

from accounts import ledger
from games import bots
from games.disputes import checks
from games.matches import store, turns
from games.matches.clock import timing
from games.matches.models import Match
from games.matches.scene import scene_for
from games.matches.settlement import results
from games.matches.table import PRESENTERS, regions
from games.matches.table.refusals import sentences
from games.matches.templatetags.table_files import table_prefetches
from games.offline import arena, simulate
from games.replays import reviews
from games.replays.boards import BOARDS
from games.replays.models import Review
from games.rules import GAMES, fairness
from games.rules.explanations import EXPLANATIONS
from games.rules.game import View
from games.rules.moves import move_to_json
from games.rules.record import final_state, parse_record
from games.rules.setup import STARTING_POINTS, Setup
from games.rules.shuffle import Shuffler
from tests.tables import account, next_message, play_out, table, until_a_person_is_on_turn
from tests.tournaments import events
from tests.visitors import logged_in
from tournaments.rehearsal import autoplay

VIEW_FIELDS = [name for name, member in vars(View).items() if isinstance(member, property)]


@pytest.fixture(params=GAMES)
def rules(request):
    return GAMES[request.param]


@pytest.fixture
def people(rules, db):
    return [account(f"Oyuncu{seat}") for seat in range(rules.seats)]


def page(client, route, *args):
    answer = client.get(reverse(route, args=args))
    assert answer.status_code == 200, route
    return answer.text


def test_it_describes_itself_whole(rules):
    presenter, board = PRESENTERS[rules.name], BOARDS[rules.name]
    assert GAMES[rules.name] is rules
    assert sorted(sum(rules.sides(rules.options_type()), ())) == list(range(rules.seats))
    assert set(rules.option_names) <= set(rules.options_type.__struct_fields__)
    assert {"hands", *presenter.option_fields()} == set(rules.option_names)
    assert set(rules.public_moves) <= set(rules.moves)
    assert set(board.done_words) == set(board.to_do_words) == set(rules.moves)
    assert set(presenter.refusals) == set(rules.explanations)
    # A code that two games use has one meaning.
    assert rules.explanations.items() <= EXPLANATIONS.items()
    assert all(sentences()[code] == words for code, words in presenter.refusals.items())
    assert not board.stylesheet or finders.find(board.stylesheet)


def test_random_play_keeps_the_games_word(rules):
    chance, shuffler = Random(1), Shuffler("07" * 32)
    points = (STARTING_POINTS,) * rules.seats
    state = rules.start(Setup.of(rules.seats - 1, rules.options_type(hands=2), points))
    while due := rules.next_deal(state):
        state = rules.deal(state, shuffler.deck(rules.pack, *due))
        while (seat := rules.turn(state)) is not None:
            views = {each: rules.view(state, each) for each in (*range(rules.seats), None)}
            assert [each for each, view in views.items() if rules.legal_moves(view)] == [seat]
            assert all(hasattr(views[None], field) for field in VIEW_FIELDS)
            assert (views[None].game, views[None].turn, views[None].hand) == (rules.name, seat, ())
            # A bot's moves among the random ones, or some hands would never be scored.
            sound = bots.choose("orta", views[seat], 0)
            move = chance.choice([sound, chance.choice(rules.legal_moves(views[seat]))])
            assert move.seat == rules.mover(state)
            assert rules.parse_move(move_to_json(move)) == move and type(move) in rules.moves
            state = rules.apply(state, move)
    result = rules.result(state)
    best = (min if rules.low_wins else max)(result.totals)
    assert (len(result.places), result.places[result.totals.index(best)]) == (rules.seats, 1)
    assert tuple(rules.tally(state, 0)) == rules.statistics


def test_the_offline_commands_play_it(rules, capsys):
    game = ["--game", rules.name, "--hands", "1"]
    simulate.main([*game, "--bots", "acemi"])
    record = json.loads(capsys.readouterr().out)
    assert rules.result(final_state(parse_record(record))).finished
    assert fairness.check(record).finished
    arena.main([*game, "--bot", "orta", "--matches", str(rules.seats), "--jobs", "1"])
    assert json.loads(capsys.readouterr().out)["decisions"] > 0


@pytest.mark.any_database
def test_the_sites_pages_offer_it(rules, client, db):
    quick, learn = (reverse(route, args=[rules.name]) for route in ("rooms:quick", "pages:rules"))
    home = page(client, "pages:home")
    with translation.override("tr"):
        assert quick in home and escape(str(PRESENTERS[rules.name].about)) in home
    assert learn in page(client, "rooms:learn", rules.name)
    assert quick in page(client, "pages:rules", rules.name)
    assert page(client, "rooms:quick", rules.name).count('class="chair ') == rules.seats - 1
    for route in ("rooms:lobby", "rooms:create"):
        assert rules.title in page(client, route)
    assert rules.title in page(client, "profiles:leaderboard", rules.name)
    assert "modulepreload" in table_prefetches(rules.name)

    client.post(quick)
    assert Match.objects.get(game=rules.name).seats.count() == rules.seats


def test_from_a_room_through_a_timeout_to_the_payout(rules, people, later):
    clients = [logged_in(person) for person in people]
    terms = {"game": rules.name, "hands": 2, "turn_seconds": 30, "rated": "on", "fouls": "on"}
    room = clients[0].post(reverse("rooms:create"), terms).url
    for client in clients[1:]:
        client.post(f"{room}sit/")
    for client in clients:
        assert client.get(room).text.count('class="place ') == rules.seats
        client.post(f"{room}seed/", {"seed": "ab"})
    clients[0].post(f"{room}start/")
    match = Match.objects.get()
    for client in clients:
        assert page(client, "matches:table", match.code).count('class="chair"') == rules.seats

    late = store.load(match.pk).turn
    later(match.turn_seconds + timing.PAGE_LOAD_SECONDS + 1)
    assert turns.advance(match.pk).sitters[late].timeouts == 1
    assert match.moves.first().by == "timeout"

    while not (live := until_a_person_is_on_turn(match)).ended:
        shown = regions(scene_for(live, live.turn))
        assert "data-mine" in shown["status"] and {"hand", "ending", "sheet"} <= set(shown)
        act = reverse("matches:act", args=[match.code])
        answer = clients[live.turn].post(act, next_message(live), "application/json")
        assert "done" in answer.json(), answer.json()
    assert "data-match-over" in page(clients[0], "matches:table", match.code)

    results.pay(match.pk)
    played = rules.result(live.state)
    changes = [ledger.balance(person.pk, rules.name) - STARTING_POINTS for person in people]
    assert changes == [paid - lost for paid, lost in zip(played.payouts, played.burns, strict=True)]
    assert [check for check in checks.check_match(match.pk) if check.differences] == []

    profile = clients[0].get(reverse("profiles:profile", args=[people[0].username]))
    [summary] = [each for each in profile.context["summaries"] if each.game is rules]
    assert summary.statistics == rules.tally(live.state, 0)
    assert summary.places == [place == played.places[0] for place in range(1, rules.seats + 1)]


@pytest.mark.any_database
def test_a_match_is_replayed_and_reviewed(rules, people):
    client, match = logged_in(people[0]), play_out(table(people[0], game=rules.name))
    assert page(client, "replays:replay", match.code).count('class="replay-seat ') == rules.seats
    film = client.get(reverse("replays:film", args=[match.code]), {"deal": 0}).json()
    assert len(film["frames"]) == match.moves.filter(deal=0).count() + 1
    assert page(client, "replays:review", match.code).count("<g class=") == rules.seats
    assert " ".join(rules.pack) in page(client, "replays:verify", match.code)
    assert fairness.check(json.loads(page(client, "replays:record", match.code))).finished

    # A finding that is put there, because a real coach would first have to be compiled.
    first = match.moves.filter(seat=0, deal=0).first()
    reasons = bots.bots_of(rules.name).REASONS
    reason = next(code for code, text in reasons.items() if "{" not in text)
    finding = {"deal": 0, "move": first.number, "cost": 1, "better": first.move}
    review = reviews.start(match.seats.get(index=0))
    Review.objects.filter(pk=review.pk).update(
        state=Review.State.DONE,
        judged=1,
        findings=[finding | {"reason": reason, "params": {}}],
    )
    assert 'class="lesson"' in page(client, "replays:lessons", match.code)


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_tournament_is_played_to_its_winner(rules, format, client, db):
    duplicate = rules.duplicable and format == "swiss"
    tournament = events.created(game=rules.name, format=format, duplicate=duplicate, rated=True)
    entrants = events.people(2 * rules.seats)
    autoplay.enter_all(tournament, entrants, "orta")
    autoplay.play_out(tournament, Random(1))
    assert tournament.phase == tournament.Phase.FINISHED
    assert {match.seats.count() for match in Match.objects.all()} == {rules.seats}
    # As the sweep does for tables that had to wait for their shared deals to open.
    for match in results.payable():
        results.pay(match.pk)
    assert not Match.objects.filter(paid_revision=0).exists()
    shown = client.get(tournament.get_absolute_url()).text
    assert all(person.username in shown for person in entrants)
