from datetime import timedelta

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import Permission
from django.contrib.sessions.backends import db as stock
from django.utils import timezone

from accounts.hashers import BackgroundHasher
from accounts.models import User
from accounts.sessions import SessionStore
from kagitoyna.core.queries import written_once
from tests.tables import account


def test_a_query_written_once_takes_new_values_each_time(db):
    written = []

    @written_once
    def named(name, before):
        written.append(name)
        return User.objects.filter(date_joined__lt=before, username=name, is_guest=False)

    ece, odd, now = account("Ece"), account("%s' or 1=1"), timezone.now()
    assert named("Ece", now) == [ece] and named(odd.username, now) == [odd]
    assert named("Ece", now - timedelta(minutes=1)) == []
    assert named("Ece", now)[0].date_joined == ece.date_joined
    assert len(written) == 1


def test_djangos_own_sessions_are_read_until_they_expire(db):
    for seconds, wanted in ((60, 7), (-60, None)):
        session = stock.SessionStore()
        session["guest"] = 7
        session.set_expiry(timezone.now() + timedelta(seconds=seconds))
        session.create()
        assert SessionStore(session.session_key).get("guest") == wanted


def test_passwords_are_hashed_as_django_does():
    ours = BackgroundHasher().encode("çay", "tuz" * 8, 1000)
    assert ours == PBKDF2PasswordHasher().encode("çay", "tuz" * 8, 1000)
    assert BackgroundHasher().verify("çay", ours) and not BackgroundHasher().verify("cay", ours)


def test_a_permission_counts_without_being_staff(db):
    user = account("Ece")
    assert not user.has_perm("tournaments.change_tournament")
    user.user_permissions.add(Permission.objects.get(codename="change_tournament"))
    assert User.objects.get(pk=user.pk).has_perm("tournaments.change_tournament")
