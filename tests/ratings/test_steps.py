import pytest
from django.db import connection
from django.urls import reverse

from accounts import lifecycle
from games.disputes import moderators, walkouts
from games.disputes.models import WalkOut
from games.matches import actions, deals, store
from games.matches import table as regions
from games.matches.scene import scene_for
from games.matches.settlement import results
from games.ratings import audit, skill, steps
from games.ratings.models import Change, Rating, Rivalry
from tests.tables import account, play_out, table
from tests.visitors import logged_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def four():
    return [account(name) for name in ("Ayla", "Bora", "Cem", "Duru")]


def rated(*users, **terms):
    match = play_out(table(*users, rated=True, **terms))
    list(steps.catch_up())
    return match


def rule(match, cause, **ruling):
    results.revise(match.pk, cause, **ruling)
    results.pay(match.pk)
    list(steps.catch_up())


def means(game="batak"):
    return list(Rating.objects.filter(game=game).order_by("user").values_list("mean", flat=True))


def test_a_match_for_points_moves_its_games_rating_once_and_the_table_shows_it(four):
    match = rated(*four)
    steps.follow(match.pk)
    places = results.official(match.pk).places
    assert means()[places.index(1)] == max(means()) > skill.START
    assert Change.objects.count() == 4 and not means("yanik")
    live = store.load(match.pk)
    changes = [sitter.rating_change for sitter in live.sitters]
    assert changes == [round(mean) - 500 for mean in means()]
    assert f"+{max(changes)}°" in regions.regions(scene_for(live, 0))["result"]
    assert store.load(table(*four).pk).sitters[0].rating == f"{round(means()[0])}°?"
    assert not list(audit.differences())


def test_nothing_moves_without_points_or_without_an_account_on_the_other_side(four):
    play_out(table(*four))
    rated(four[0])
    rated(four[0], None, four[1], game="batak-esli")
    assert not Rating.objects.exists() and not steps.unrated().exists()
    assert not list(audit.differences())


def test_a_shared_deals_result_moves_nothing_until_it_is_opened(four):
    shared = deals.create(shared=True)
    match = rated(*four, kind="tournament", deal_set=shared)
    assert not means()
    deals.open_shared(shared.pk)
    results.pay(match.pk)
    list(steps.catch_up())
    assert len(means()) == 4


def test_it_follows_a_ruling_and_its_reversal(four):
    match = rated(*four)
    played, winner = means(), results.official(match.pk).places.index(1)
    rule(match, "last", put_last=[winner])
    assert means()[winner] == min(means())
    rule(match, "void", void=True)
    assert means() == pytest.approx([skill.START] * 4)
    for rating in Rating.objects.all():
        assert (rating.doubt, rating.matches, rating.opponents) == (pytest.approx(100), 0, 0)
    rule(match, "reversed")
    assert means() == pytest.approx(played)
    assert not list(audit.differences())


def test_a_ruling_after_later_matches_takes_back_just_that_match(four):
    first = rated(*four)
    gained = [mean - skill.START for mean in means()]
    rated(*four)
    before = means()
    rule(first, "void", void=True)
    assert means() == pytest.approx([now - gain for now, gain in zip(before, gained, strict=True)])
    assert set(Rivalry.objects.values_list("meetings", flat=True)) == {1}
    assert not list(audit.differences())


def test_a_walk_out_is_last_until_it_is_excused(four):
    match = table(*four, rated=True)
    while (live := store.load(match.pk)).turn != 0:
        actions.act(match.pk, four[live.turn].pk, {"type": "pass", "version": live.version})
    actions.act(match.pk, four[0].pk, {"type": "pass", "version": live.version})
    actions.act(match.pk, four[0].pk, {"type": "leave"})
    play_out(match)
    list(steps.catch_up())
    assert means()[0] == min(means()) and match.rating_steps.get().walked_out == [0]
    moderator = account("Hakime")
    moderators.appoint(moderator)
    walkouts.forgive(moderator, WalkOut.objects.get())
    list(steps.catch_up())
    assert match.rating_steps.latest("pk").walked_out == []
    assert not list(audit.differences())


@pytest.mark.parametrize("model", [Rating, Change])
def test_the_audit_sees_a_changed_figure(four, model):
    rated(*four)
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {model._meta.db_table} SET mean = mean + 1")
    assert list(audit.differences())


def test_the_leaderboard_has_only_settled_ratings_of_accounts_that_are_there(four, client):
    rated(*four)
    board = reverse("profiles:ratings", args=["batak"])
    assert not client.get(board).context["rows"]
    Rating.objects.update(doubt=40, opponents=20)
    rated(*four)
    assert lifecycle.export(four[0])["ratings"]["batak"]["settled"]
    lifecycle.erase(four[0])
    rows = logged_in(four[1]).get(board).context["rows"]
    assert [rating.mean for _rank, rating in rows] == sorted(means()[1:], reverse=True)


def test_a_profile_has_a_dated_graph_and_the_record_against_the_viewer(four):
    places = [results.official(rated(*four).pk).places for _ in range(2)]
    page = logged_in(four[1]).get(reverse("profiles:profile", args=["Ayla"]))
    summary, versus = page.context["summaries"][0], page.context["versus"]
    assert (summary.rating_graph.first, summary.rating_graph.last) == (500, round(means()[0]))
    assert "<time" in page.text and len(page.context["regulars"]) == 3
    assert (versus.ahead, versus.behind, versus.meetings) == (
        sum(each[0] < each[1] for each in places),
        sum(each[0] > each[1] for each in places),
        2,
    )
