from django.urls import reverse

from games.disputes import rulings
from games.matches.models import Match
from tests.disputes import court
from tests.tables import account, table
from tournaments.rehearsal import autoplay
from tournaments.reporting import report
from tournaments.running import creation


def first_round(organiser, players, **settings):
    tournament = creation.create(organiser, name="Kupa", game="batak", hands=1, **settings)
    autoplay.enter_all(tournament, players)
    autoplay.start_round(tournament)
    return tournament, list(Match.objects.filter(kind="tournament"))


def test_a_running_tournament_comes_first_in_the_queue(client, four, hakem, owner):
    settled, older, newer = (court.report(table(user), user) for user in four[:3])
    court.rule(hakem, settled, "dismiss")
    _tournament, (match,) = first_round(owner, four, rounds=1)
    urgent = court.report(match, four[3], kind="stalling")
    client.force_login(hakem)

    def queue(query=""):
        page = client.get(reverse("admin:disputes_case_changelist") + query)
        return list(page.context["cl"].result_list)

    assert queue() == [urgent, older, newer, settled]
    assert queue("?kind=stalling") == [urgent]
    assert queue("?state=ruled") == queue("?holder=me") == [settled]
    assert queue("?age=1") == []


def test_the_standings_follow_a_ruling(four, hakem, owner):
    tournament, (match,) = first_round(owner, four, rounds=1)
    court.play(match)
    autoplay.start_round(tournament)

    def order():
        tournament.refresh_from_db()
        return [row.name for row in report.build(tournament).standings]

    winner = match.seats.get(name=order()[0])
    court.rule(hakem, court.report(match, four[0]), "put_last", winner.index)
    assert order()[-1] == winner.name


def test_the_preview_says_that_a_later_knockout_round_stays(four, hakem, owner):
    players = [*four, *(account(f"Oyuncu{number}") for number in range(4))]
    tournament, matches = first_round(owner, players, format="knockout")
    for match in matches:
        court.play(match)
    autoplay.start_round(tournament)
    case = court.report(matches[0], matches[0].seats.first().user)
    assert "will not change" in rulings.preview(court.proposal(hakem, case, "void")).tournament
    assert not rulings.preview(court.proposal(hakem, case, "warn", 0)).tournament
