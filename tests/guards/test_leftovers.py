"""Every page about a match still opens after what can happen to it and to its players."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from games.disputes import cases, checks
from games.matches import control
from games.matches.models import Match
from games.rooms import tidying
from tests.disputes.court import moderator, play, rule
from tests.tables import account, play_out, table
from tests.visitors import logged_in

OF_A_MATCH = (
    "matches:table",
    "rooms:chat",
    "rooms:rematch",
    "replays:replay",
    "replays:record",
    "replays:verify",
    "replays:review",
    "disputes:file",
)


@pytest.mark.parametrize(
    ("game", "moves"), [("batak", 0), ("yanik", 0), ("yanik", 3), ("batak", None)]
)
def test_a_match_with_a_deleted_account_and_a_removed_guest(db, game, moves):
    """It is abandoned after `moves`, or else played out."""
    long_ago = timezone.now() - timedelta(days=100)
    stays, goes, judge = account("Kalan"), account("Giden"), moderator("Hakem")
    guest = User.objects.create_user("guest:1", is_guest=True, date_joined=long_ago)
    match = table(stays, goes, guest, game=game)
    control.abandon((play_out(match) if moves is None else play(match, moves)).pk)
    Match.objects.update(started_at=long_ago)
    tidying.remove_old_rows()
    lifecycle.erase(goes)
    assert [seat.user for seat in match.seats.all()] == [stays, goes, None, None]
    case = cases.open_for(judge, match)
    rule(judge, case, "put_last" if moves is None else "suspend", 1, hours=1)
    assert not any(check.differences for check in checks.check_match(match.pk))

    players = [reverse(route, args=[match.code]) for route in OF_A_MATCH]
    players += [reverse("profiles:profile", args=["Kalan"]), reverse("accounts:export")]
    judges = [
        reverse("admin:disputes_case_change", args=[case.pk]),
        reverse("admin:matches_match_change", args=[match.pk]),
        reverse("admin:disputes_ruling_changelist"),
    ]
    for user, urls in ((stays, players), (judge, judges)):
        client = logged_in(user)
        for url in urls:
            page = client.get(url)
            assert (url, page.status_code, "Giden" in page.text) == (url, 200, False)


def test_the_cases_of_a_deleted_moderator_go_back_to_the_queue(db):
    judge = moderator("Hakem")
    case = cases.open_for(judge, table(account("Kalan")))
    cases.claim(judge, case.pk)
    lifecycle.erase(judge)
    case.refresh_from_db()
    assert (case.state, case.moderator) == ("open", None)
