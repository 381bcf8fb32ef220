import pytest
from django.test import Client
from django.urls import reverse

from accounts import ledger
from accounts.models import Block, User
from accounts.notices import notify
from games.matches import control, records, store
from games.matches.models import Match
from tests.tables import PASSWORD, account, play_out, table
from tests.visitors import guest_at_a_table, is_in, log_in, logged_in, sign_up

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def delete(client, password=PASSWORD):
    return client.post(reverse("accounts:delete"), {"password": password})


@pytest.mark.parametrize("page", ["settings", "email", "export", "delete", "notices"])
def test_a_stranger_is_sent_to_log_in(client, page):
    assert client.get(reverse(f"accounts:{page}")).url.startswith(reverse("account_login"))


def test_a_notice_is_new_until_its_page_is_opened():
    user = account("Deniz")
    notify(user.pk, "%(name)s is already in a match for points.", "/lobby/", name="<b>Ali")
    client = logged_in(user)
    assert "okunmamış" in client.get(reverse("accounts:bell")).text
    page = client.get(reverse("accounts:notices")).text
    assert "&lt;b&gt;Ali zaten puanlı" in page
    assert ">Yeni<" in page
    assert user.unread_notices == 0


def test_a_guest_blocks_and_unblocks(client):
    guest, _ = guest_at_a_table(client)
    other = account("Geveze")
    for _ in range(2):
        answer = client.post(reverse("accounts:block", args=[other.pk]), headers=HTMX)
        assert (answer.status_code, answer["HX-Trigger"]) == (204, "live:chat")
    assert guest.blocks.get().blocked == other
    assert "Geveze" in client.get(reverse("accounts:settings")).text
    client.post(reverse("accounts:unblock", args=[other.pk]))
    assert not guest.blocks.exists()


def test_bad_blocks_are_refused():
    user = account("Deniz")
    client, own = logged_in(user), reverse("accounts:block", args=[user.pk])
    assert client.post(own).status_code == 409
    assert client.get(own).status_code == 405
    assert Client().post(own).status_code == 403
    assert client.post(reverse("accounts:block", args=[10**30])).status_code == 404
    assert client.post(reverse("accounts:unblock", args=[10**30])).status_code == 302
    assert not Block.objects.exists()


def test_the_download_has_ones_own_data_and_no_secret():
    user, other = (
        account("Işık", email="isik@example.com"),
        account("Komşu", email="komsu@example.com"),
    )
    finished = play_out(table(user, other, rated=True))
    running = table(user, other)
    answer = logged_in(user).get(reverse("accounts:export"))
    data = answer.json()
    assert answer["Content-Disposition"].startswith("attachment")
    assert data["account"]["email"] == "isik@example.com"
    assert data["points"]["batak"] == ledger.balance(user.pk, "batak")
    assert [match["code"] for match in data["matches"]] == [finished.code, running.code]
    for secret in (user.password, other.email, running.deal_set.secret):
        assert secret not in answer.text


def test_deleting_frees_the_name_and_leaves_the_others_match_whole(client, closed):
    sign_up(client, "Işık", email="isik@example.com")
    user, other = User.objects.get(), account("Komşu")
    match = play_out(table(user, other, rated=True))
    before, elsewhere = records.record_of(match), logged_in(user)
    delete(client)

    after = records.record_of(Match.objects.get())
    assert after["players"][0]["name"] == store.load(match.pk).sitters[0].name == "Silinmiş üye"
    assert after | {"players": None} == before | {"players": None}
    assert (is_in(client), is_in(elsewhere), (user.pk, None) in closed) == (False, False, True)
    assert log_in(client, "Işık").status_code == 200
    assert client.get(reverse("profiles:profile", args=["Işık"])).status_code == 404
    for url in (reverse("profiles:profile", args=["Komşu"]), "/leaderboard/batak/"):
        assert not any(trace in client.get(url).text for trace in ("Işık", "deleted"))
    assert sign_up(client, "IŞIK", email="isik@example.com").status_code == 302


def test_a_later_ruling_does_not_put_a_deleted_account_back_on_the_board():
    user = account("Işık")
    delete(logged_in(user))
    ledger.post(user.pk, "batak", 5, "ruling", "test")
    assert not user.balances.filter(ranked=True).exists()


def test_deleting_needs_the_password_and_no_running_match():
    user = account("Işık")
    client, match = logged_in(user), table(user)
    assert "yanlış yazdın" in delete(client, "yanlış").text
    assert "Süren bir maçın var" in delete(client).text
    assert (is_in(client), user.seats.get().name) == (True, "Işık")
    control.abandon(match.pk)
    delete(client)
    assert not is_in(client)


def test_a_guest_is_forgotten_without_a_password(client):
    guest, match = guest_at_a_table(client)
    client.post(reverse("accounts:delete"))
    guest.refresh_from_db()
    # Nobody else waits for a game against the computer, and there is no other way to end one.
    assert store.load(match.pk).status == "abandoned"
    assert (guest.guest_name, guest.seats.get().name) == ("", "Silinmiş üye")
    assert client.get(reverse("accounts:settings")).status_code == 302


def test_a_deleted_name_goes_from_other_peoples_notices():
    user, other = account("Işık"), account("Komşu")
    for name in ("Işık", "Başkası"):
        notify(other.pk, "%(name)s, %(table)s", name=name, table=3)
    delete(logged_in(user))
    assert sorted(map(str, other.notices.all())) == ["Başkası, 3", "Silinmiş üye, 3"]
