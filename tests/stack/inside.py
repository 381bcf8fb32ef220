"""Functions that the tests call in a process that has a stack's settings."""

from datetime import timedelta
from io import StringIO

from django.apps import apps
from django.contrib.auth.models import Group
from django.core import management
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from kombu.exceptions import OperationalError

from accounts import notices, sanctions
from accounts.models import LedgerEntry, User
from games.matches import actions, store
from games.matches.settlement import results
from games.rooms import seating
from games.rooms.models import RoomSeat
from games.rules.refusal import Refusal
from kagitoyna.core.celery import app
from kagitoyna.core.errors import Refused
from tests import tables
from tests.disputes import court


def command(*arguments):
    management.call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def accounts(prefix, count=4):
    return [tables.account(f"{prefix}{number}") for number in range(count)]


def move_in_waiting(prefix):
    match = tables.table(*accounts(prefix))
    live = store.load(match.pk)
    return match.pk, live.sitters[live.turn].user_id, tables.next_message(live)


def act(match_id, user_id, message):
    try:
        actions.act(match_id, user_id, message)
    except Refusal as refusal:
        return refusal.code
    return "done"


def logged_and_counted(match_id):
    log = apps.get_model("matches.LoggedMove").objects.filter(match_id=match_id)
    return log.count(), store.load(match_id).moves


def unpaid_match(prefix):
    match = tables.table(*accounts(prefix), rated=True)
    while not (live := tables.until_a_person_is_on_turn(match)).ended:
        actions.act(match.pk, live.sitters[live.turn].user_id, tables.next_message(live))
    return match.pk


def pay(match_id):
    results.pay(match_id)


def owed_and_gained(match_id):
    live = store.load(match_id)
    balances = [
        User.objects.get(pk=sitter.user_id).balances.get(game=live.game).points - sitter.points
        for sitter in live.sitters
    ]
    entries = LedgerEntry.objects.filter(match_code=live.code).count()
    return results.official(match_id).payouts, balances, entries


def room_and_two_guests(prefix):
    host, *guests = accounts(prefix, 3)
    return seating.open_room(host, game="batak").pk, [guest.pk for guest in guests]


def sit(room_id, user_id, index):
    try:
        seating.sit(room_id, User.objects.get(pk=user_id), index)
    except Refused:
        return "refused"
    return "seated"


def play_now(game):
    """A first visitor's tap. Returns where it leads."""
    visitor = Client(headers={"Host": "127.0.0.1"})
    return visitor.post(reverse("rooms:play_now", args=[game]), secure=True).url


def seated_at(room_id, index):
    return [seat.user_id for seat in RoomSeat.objects.filter(room_id=room_id, index=index)]


def live_a_little():
    """Returns a running match, and the id of a guest who has been cleared away."""
    people = [tables.account(name) for name in ("IŞIK", "İrem", "Çağrı", "Ömer")]
    people[0].groups.add(Group.objects.get(name="Hakem"))
    ruled = tables.play_out(tables.table(*people, game="yanik", rated=True))
    court.rule(court.moderator("Hakem Bir"), court.report(ruled, people[1]), "put_last", seat=0)
    results.pay(ruled.pk)
    sanctions.impose(people[1].pk, "mute", timezone.now() + timedelta(days=1), 'a\n"b"', "key")
    notices.notify(people[2].pk, "Hello")
    seating.open_room(people[3], game="batak")
    running = tables.table(*people[:2], rated=True)
    tables.until_a_person_is_on_turn(running)
    gone = User.objects.create_user("guest:gone", is_guest=True)
    gone_id = gone.pk
    gone.delete()
    return running.pk, gone_id


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in apps.get_models(include_auto_created=True)
    }


def carry_on(match_id):
    match = tables.play_out(apps.get_model("matches.Match").objects.get(pk=match_id))
    moderator = User.objects.get(username="IŞIK")
    return match.status, tables.account("Yeni").pk, sorted(moderator.get_all_permissions())


def reach_broker():
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        return str(error)
    return "connected"


def use_cache():
    cache.set("b", "çay")
    return [
        cache.add("a", 1),
        cache.add("a", 5, timeout=None),
        cache.incr("a", 2),
        cache.get("a", "absent"),
        cache.get_many(["a", "b", "c"]),
        cache.touch("a"),
        cache.delete("a"),
    ]
