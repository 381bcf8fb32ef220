from games.disputes import checks
from games.matches import records
from games.matches.models import Match
from games.rules import RULES_VERSION
from tests.tables import account, play_out, table


def test_a_match_keeps_the_version_of_the_rules_that_it_was_played_by(db):
    match = play_out(table(account("Işık")))
    assert match.rules_version == records.record_of(match)["rules_version"] == RULES_VERSION

    Match.objects.update(rules_version=99)
    assert records.record_of(Match.objects.get())["rules_version"] == 99
    (difference,) = (line for check in checks.check_match(match.pk) for line in check.differences)
    assert "`rules_version` is 99" in difference
