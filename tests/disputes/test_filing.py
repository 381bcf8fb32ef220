import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.players import GUEST_KEY
from games.disputes import cases, filing, networks, receivers
from games.disputes.models import Case, NetworkTrace, Report
from games.matches.models import Match
from kagitoyna.core.errors import Refused, TooMany
from tests.disputes import court
from tests.tables import account, table

GOOD = {"kind": "scoring", "text": "Puan yanlış yazıldı."}


def url(name, match, *more):
    return reverse(f"disputes:{name}", args=[match.code, *more])


def test_reports_on_one_match_join_one_case_and_stay_private(client, running, four):
    client.force_login(four[0])
    accused = running.seats.get(index=1)
    sent = {**GOOD, "text": "<b>kalın</b>", "concerns": accused.pk, "deal": 1, "move": 9}
    page = client.post(url("file", running), sent, follow=True).text
    assert "&lt;b&gt;kalın&lt;/b&gt;" in page
    court.report(running, four[2], text="Gizli söz")

    first, second = Case.objects.get().reports.all()
    assert (first.deal, first.move, list(first.concerns.all())) == (0, 8, [accused])
    assert second.text not in client.get(url("case", running)).text
    assert url("case", running) in client.get(reverse("disputes:mine")).text
    client.force_login(four[1])
    assert client.get(url("case", running)).status_code == 403
    assert url("case", running) not in client.get(reverse("disputes:mine")).text


def test_the_form_opens_at_the_linked_or_the_present_moment(client, running, four):
    def moment(query):
        return client.get(url("file", running) + query).context["form"].initial

    client.force_login(four[0])
    assert moment("?deal=0&move=3") == {"deal": 1, "move": 4}
    assert moment("") == moment(f"?deal=x&move={'9' * 5000}") == {"deal": 1, "move": 9}


def test_a_bad_report_is_explained_and_files_nothing(client, running, four):
    client.force_login(four[0])
    foreign_seat = table(four[1]).seats.first()
    for field, change in [
        ("kind", {"kind": "rigged"}),
        ("text", {"text": " \r\n"}),
        ("text", {"text": "a\0b"}),
        ("text", {"text": "a" * 2001}),
        ("deal", {"deal": 2}),
        ("deal", {"deal": 10**30}),
        ("deal", {"move": 1}),
        ("move", {"deal": 1, "move": 10}),
        ("move", {"deal": 1, "move": 0}),
        ("concerns", {"concerns": foreign_seat.pk}),
        ("concerns", {"concerns": 10**30}),
        ("concerns", {"concerns": "\0"}),
    ]:
        answer = client.post(url("file", running), GOOD | change)
        assert list(answer.context["form"].errors) == [field], change
    assert not Case.objects.exists()
    assert client.post(url("file", running), GOOD | {"text": "a\r\n" * 1000}).status_code == 302


def test_only_a_player_files_and_a_guest_is_one(client, db):
    guest = User.objects.create_user("guest:1", is_guest=True, guest_name="Misafir")
    match = table(guest)
    assert client.post(url("file", match), GOOD).status_code == 403
    client.force_login(account("Seyirci"))
    assert client.post(url("file", match), GOOD).status_code == 403
    client.logout()
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    assert client.post(url("file", match), GOOD).url == url("case", match)


def test_filing_closes_72_hours_after_the_end(client, ended, four):
    def file_after(minutes):
        Match.objects.update(ended_at=timezone.now() - timedelta(minutes=minutes))
        return client.post(url("file", ended), GOOD | {"text": minutes})

    client.force_login(four[0])
    assert "72 hours" in file_after(72 * 60 + 1).text
    assert not Case.objects.exists()
    assert file_after(72 * 60 - 1).status_code == 302


def test_filing_is_limited_and_a_repeat_costs_nothing(four, monkeypatch):
    first, second = table(*four), table(*four)
    monkeypatch.setattr("kagitoyna.core.limits.time.time", lambda: 1e9)
    for text in "aabc":
        court.report(first, four[0], text=text)
    with pytest.raises(Refused, match="at most 3"):
        court.report(first, four[0], text="d")
    for text in "ab":
        court.report(second, four[0], text=text)
    third = table(*four)
    with pytest.raises(TooMany):
        court.report(third, four[0])
    assert (Report.objects.count(), Case.objects.count()) == (5, 2)


def test_a_question_is_answered_once_by_whom_it_was_put_to(client, running, four, hakem):
    case = court.report(running, four[0])
    cases.ask(hakem, case.pk, court.seat_of(case, 1), "Neden bekledin?")
    question = case.questions.get()
    assert (Case.objects.get().state, four[1].notices.get().url) == ("asked", url("case", running))

    def answer(user, text):
        client.force_login(user)
        sent = {f"answer-{question.pk}-text": text}
        return client.post(url("answer", running, question.pk), sent).status_code

    tries = [(four[0], "Ben"), (four[1], ""), (four[1], "Çay koydum"), (four[1], "Yine")]
    assert [answer(*one) for one in tries] == [409, 200, 302, 409]
    assert (case.questions.get().answer, Case.objects.get().state) == ("Çay koydum", "claimed")
    assert hakem.notices.count() == 1


def test_a_new_report_reopens_a_settled_case(running, four, hakem):
    court.rule(hakem, court.report(running, four[0]), "dismiss")
    case = court.report(running, four[1])
    assert (case.state, case.moderator) == ("open", None)


def test_a_persons_words_are_exported_and_erased(running, four, hakem):
    case = court.report(running, four[0], text="İtirazım")
    court.report(running, four[1], text="Başkasının")
    court.rule(hakem, case, "warn", 0)
    filing.appeal(case.pk, court.seat_of(case, 0), "Temyizim")
    networks.remember(running.pk, four[0].pk, "192.0.2.1")

    def exported():
        return json.dumps(receivers.export(user=four[0]), ensure_ascii=False)

    assert all(words in exported() for words in ("İtirazım", "Temyizim", "Gerekçe."))
    assert "Başkasının" not in exported()
    receivers.erase(user=four[0])
    assert "İtirazım" not in exported() and "Temyizim" not in exported()
    assert not NetworkTrace.objects.exists()
    assert case.reports.last().text == "Başkasının"
