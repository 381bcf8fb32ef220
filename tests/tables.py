"""Accounts and matches for tests, played through the real write path."""

from games import bots
from games.matches import actions, store, turns
from games.matches.clock import timing
from games.matches.settlement import results
from games.rules.moves import move_to_json
from tools.driver.tables import PASSWORD, account, table

__all__ = ["PASSWORD", "account", "next_message", "play_out", "table", "until_a_person_is_on_turn"]


def until_a_person_is_on_turn(match):
    live = store.load(match.pk)
    if live.counts and not all(bots.is_ready(each.level, live.game) for each in live.sitters):
        bots.bots_of(live.game).warm_up()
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
    results.pay(match.pk)
    match.refresh_from_db()
    return match
