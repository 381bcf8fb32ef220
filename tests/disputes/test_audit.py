from io import StringIO

from django.core.management import call_command
from django.db import connection, transaction
from django.urls import reverse

from games.matches import control
from tests.disputes import court
from tests.tables import table

LAST_MOVE = "number = (SELECT MAX(number) FROM matches_loggedmove)"
DAMAGE = {
    "DELETE FROM matches_loggedmove WHERE number = 20": "Move 20 is missing",
    f"DELETE FROM matches_loggedmove WHERE {LAST_MOVE}": "stored state of the table is not",
    "UPDATE matches_loggedmove SET move = '[1]' WHERE number = 3": "moves[3]: malformed",
    "UPDATE matches_loggedmove SET move = 'null' WHERE number = 3": "moves[3]: malformed",
    f"UPDATE matches_loggedmove SET deal = 9 WHERE {LAST_MOVE}": "stored state of the table is not",
    "UPDATE matches_match SET live = '{'": "cannot be read",
    "UPDATE matches_match SET live = REPLACE(live, '[7,3,1,-4]', '[8,3,1,-4]')": "stored state",
    "UPDATE matches_match SET status = 'abandoned'": "status: abandoned is stored",
    "UPDATE matches_match SET paid_revision = 2": "paid revision",
    "UPDATE matches_dealset SET secret = 'zz'": "cannot be read",
    "UPDATE matches_dealset SET commitment = 'ab'": "commitment: ab is stored",
    "UPDATE matches_result SET payouts = '[2, 0, 0, -2]'": "result 1 payouts: [2, 0, 0, -2]",
    "UPDATE matches_result SET put_last = '[0]'": "result 1 put_last",
    """UPDATE matches_result SET forfeits = '["removed", "", "", ""]'""": "result 1 forfeits",
    "UPDATE matches_seat SET no_show = TRUE": "seats' no_show",
    "DELETE FROM matches_result": "result revisions: []",
    "UPDATE matches_seat SET place = 1": "seats' place: [1, 1, 1, 1]",
    "UPDATE accounts_ledgerentry SET amount = 9 WHERE amount = 1": "is +9 in batak",
    "DELETE FROM accounts_ledgerentry WHERE amount = -1": "is absent, but should be -1",
    "UPDATE accounts_ledgerentry SET match_code = 'x' WHERE amount = 1": "nothing explains",
    "UPDATE accounts_ledgerentry SET amount = 9000 WHERE cause = 'start'": "nothing explains",
    "UPDATE accounts_balance SET points = 7 WHERE points = 1501": "IŞIK: the batak balance is 7",
    "DELETE FROM accounts_balance WHERE points = 1499": "Ömer: there are batak ledger entries",
}


def audit():
    output = StringIO()
    try:
        call_command("audit", stdout=output)
    except SystemExit as stop:
        return stop.code, output.getvalue()
    return 0, output.getvalue()


def test_pending_running_and_abandoned_matches_are_no_difference(four):
    court.play(court.known_table(four))
    control.abandon(court.play(table(*four, game="yanik"), moves=3).pk)
    court.play(table(*four, rated=True), moves=3)
    assert audit() == (0, "Matches checked: 2. Payouts pending: 1. Differences: 0.\n")


def test_each_kind_of_damage_is_named_and_the_case_still_opens(client, case, hakem):
    client.force_login(hakem)
    assert audit()[0] == 0
    for statement, words in DAMAGE.items():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
            status, output = audit()
            assert status == 1 and words in output, (statement, output)
            page = client.get(reverse("admin:disputes_case_change", args=[case.pk])).text
            assert ('data-check="failed"' in page) == (f"match {case.match.code}:" in output)
            transaction.set_rollback(True)
