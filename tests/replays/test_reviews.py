import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.bots import bots_of
from games.bots.advice import Advice, Judgement
from games.matches import actions, control, deals
from games.replays import reviews, tasks
from games.replays.lessons import lessons_of
from games.replays.models import Review
from games.replays.story import Story
from games.rules import GAMES
from games.rules.shuffle import Shuffler
from kagitoyna.core.celery import SLOW_QUEUE, app
from tests.tables import next_message, play_out, table, until_a_person_is_on_turn

pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def queue(monkeypatch):
    """The wake-ups sent and not yet run."""
    sent = []
    monkeypatch.setattr(reviews, "wake", lambda task, *args: sent.append(args))
    monkeypatch.setattr(reviews, "BATCH", 5)
    return sent


@pytest.fixture
def judged(monkeypatch):
    """Stands in for Batak's search: notes each view, and blames big hands most."""
    views = []

    def judge(view, move, seed):
        views.append(view)
        reason = "safe_lead" if len(view.hand) % 2 else "spare_card"
        return Judgement(Advice(move, reason), len(view.hand) - 1)

    monkeypatch.setattr("games.bots.batak.judge", judge)
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: True)
    return views


def drain(queue):
    while queue:
        reviews.work(*queue.pop(0))
    return Review.objects.get()


def lessons_url(match):
    return reverse("replays:lessons", args=[match.code])


def test_reviews_stay_off_the_queue_of_turns():
    queues = [app.amqp.router.route({}, task.name)["queue"] for task in (tasks.work, tasks.sweep)]
    assert [queue.name for queue in queues] == [SLOW_QUEUE, "turns"]


def test_one_job_a_seat_shows_its_progress_and_then_its_lessons(client, played, queue, judged):
    match = played()
    own = match.moves.filter(seat=0).count()
    assert f'max="{own}" value="0"' in client.post(lessons_url(match)).text
    client.post(lessons_url(match))
    assert len(queue) == 1
    reviews.work(*queue.pop())
    assert f'max="{own}" value="5"' in client.get(lessons_url(match)).text
    assert drain(queue).judged == len(judged) == own
    assert "See it in the replay" in client.post(lessons_url(match)).text
    # Were they fetched afterwards, Back would find a page too short to scroll.
    assert "See it in the replay" in client.get(reverse("replays:review", args=[match.code])).text
    assert not queue


def test_only_the_players_own_moves_are_judged_on_what_they_saw(start, ayse, queue, judged):
    match, seen = start(), []
    for _turn in range(4):
        live = until_a_person_is_on_turn(match)
        seen.append(live.rules.view(live.state, 0))
        actions.act(match.pk, ayse.pk, next_message(live))
    control.hand_to_bots(match.pk)
    reviews.start(play_out(match).seats.get(index=0))
    drain(queue)
    assert judged == seen


def test_a_batch_that_runs_twice_counts_once(played, queue, judged, monkeypatch):
    review = reviews.start(played().seats.get(index=0))
    first = queue.pop()

    def overtaken(match):
        monkeypatch.setattr(reviews, "Story", Story)
        reviews.work(*first)
        return Story(match)

    monkeypatch.setattr(reviews, "Story", overtaken)
    reviews.work(*first)
    reviews.work(*first)
    assert queue == [(review.pk, 5)]
    moves = [finding["move"] for finding in drain(queue).findings]
    assert len(set(moves)) == len(moves) == review.decisions - 1


def test_the_sweep_resumes_a_job_whose_wake_up_was_lost(played, queue, judged):
    review = reviews.start(played().seats.get(index=0))
    reviews.work(*queue.pop())
    queue.clear()
    reviews.sweep()
    assert not queue
    Review.objects.update(due_at=timezone.now())
    reviews.sweep()
    reviews.sweep()
    assert queue == [(review.pk, 5)]
    assert drain(queue).state == Review.State.DONE
    assert len(judged) == review.decisions


def test_a_review_leaves_compiling_to_the_compiler(played, queue, judged, monkeypatch):
    reviews.start(played().seats.get(index=0))
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: False)
    assert drain(queue).judged == len(judged) == 0
    monkeypatch.setattr("games.bots.batak.is_warm", lambda: True)
    reviews.sweep()
    assert drain(queue).state == Review.State.DONE


def test_a_failed_review_says_so_and_can_be_tried_again(client, played, queue, judged):
    match = played()
    client.post(lessons_url(match))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("games.bots.batak.judge", lambda *args: 1 / 0)
        drain(queue)
    assert "could not finish" in client.get(lessons_url(match)).text
    client.post(lessons_url(match))
    assert drain(queue).state == Review.State.DONE


def test_lessons_are_the_five_costliest_without_repeats(played, queue, judged):
    match = played(hands=3)
    reviews.start(match.seats.get(index=0))
    lessons = lessons_of(drain(queue), Story(match))
    assert [(each.moment.deal, each.cost) for each in lessons] == [
        *[(deal, 12) for deal in (0, 1, 2)],
        *[(deal, 11) for deal in (0, 1)],
    ]


def deals_a_joker_to_seat_0_first(secret):
    shuffler = Shuffler(secret)
    return shuffler.first_dealer() == 3 and "JK" in shuffler.deck(GAMES["yanik"].pack, 0, 0)[:11]


def test_the_real_coach_finds_a_thrown_joker(client, ayse, queue):
    bots_of("yanik").warm_up()
    secret = next(filter(deals_a_joker_to_seat_0_first, (f"{n:064x}" for n in range(500))))
    match = table(ayse, game="yanik", deal_set=deals.create(secret))
    version = until_a_person_is_on_turn(match).version
    actions.act(match.pk, ayse.pk, {"type": "discard", "card": "JK", "version": version})
    control.abandon(match.pk)
    client.post(lessons_url(match))
    drain(queue)

    response = client.get(lessons_url(match))
    (lesson,) = response.context["lessons"]
    assert lesson.cost >= 10
    assert ("JK", "made") in lesson.hand
    assert "Ayşe discarded the Joker." in response.text
    assert "?deal=0&amp;move=0" in response.text


def test_a_seat_that_made_no_move_is_told_so(client, start, queue, judged):
    match = start()
    control.abandon(match.pk)
    client.post(lessons_url(match))
    drain(queue)
    assert "nothing to review" in client.get(lessons_url(match)).text


def test_a_visitor_sees_the_graph_and_starts_no_job(played):
    match, visitor = played(), Client()
    page = visitor.get(reverse("replays:review", args=[match.code])).text
    assert page.count("<polyline") == 8
    assert visitor.post(lessons_url(match)).status_code == 403
    assert not Review.objects.exists()
