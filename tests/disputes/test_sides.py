from django.urls import reverse

from tests.disputes import court


def test_a_ruling_on_one_partner_moves_the_whole_side(client, four, hakem):
    match = court.paid(court.play(court.known_table(four, game="batak-esli")))
    case = court.report(match, four[0])
    before = court.balances(four, "batak-esli")
    assert sorted(before[:2]) == sorted(before[2:]) == [1499, 1501]
    winner = before.index(1501)

    client.force_login(hakem)
    page = reverse("admin:disputes_case_change", args=[case.pk])
    assert client.get(page).text.count("Partners in this match") == 2
    form = {"kind": "put_last", "seat": court.seat_of(case, winner).pk, "reason": "Hile"}
    assert "partner too" in client.post(page, form | {"do": "preview"}).text

    court.rule(hakem, case, "put_last", winner)
    assert court.balances(four, "batak-esli") == before[::-1]
    assert court.balances(four, "batak") == [1500] * 4
    profile = client.get(reverse("profiles:profile", args=[four[winner].username]))
    [played] = [each for each in profile.context["summaries"] if not each.is_blank]
    assert played.outcomes == [("Won or drawn", 0), ("Lost", 1)]
    assert profile.text.count("(partner)") == 1
