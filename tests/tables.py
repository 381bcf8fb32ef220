"""Accounts and matches for tests, played through the real write path."""

from accounts import ledger
from accounts.models import User
from games import bots
from games.matches import actions, store, turns
from games.matches.clock import timing
from games.matches.creation import Player, start_match
from games.matches.models import Match
from games.matches.settlement import payouts
from games.rules.moves import move_to_json

PASSWORD = "kahve-ve-kagit-42"


def account(name, **fields):
    user = User.objects.create_user(name, password=PASSWORD, **fields)
    ledger.open_account(user.pk)
    return user


def table(*users, game="batak", kind=Match.Kind.ROOM, hands=1, turn_seconds=30, **terms):
    """`users` from seat 0 on, and bots in the other seats."""
    players = [Player(user) if user else Player(level="orta") for user in (*users, *[None] * 4)[:4]]
    return start_match(players, kind, game=game, hands=hands, turn_seconds=turn_seconds, **terms)


def until_a_person_is_on_turn(match):
    live = store.load(match.pk)
    while timing.server_is_next(live):
        live = turns.advance(match.pk)
    return live


def next_message(live):
    """What a sound player on turn would send."""
    move = bots.choose("orta", live.rules.view(live.state, live.turn), live.version)
    return {**move_to_json(move), "version": live.version}


def play_out(match):
    """Play to the end, people's seats too, and pay."""
    while not (live := until_a_person_is_on_turn(match)).ended:
        actions.act(match.pk, live.sitters[live.turn].user_id, next_message(live))
    payouts.pay(match.pk)
    match.refresh_from_db()
    return match
