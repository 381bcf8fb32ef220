"""The sample matches. A bot chooses each sample player's moves."""

from collections.abc import Sequence
from random import Random

from accounts.models import User
from games import bots
from games.disputes import filing, networks
from games.disputes.models import Report
from games.matches import actions, store, turns
from games.matches.clock import timing
from games.matches.creation import Player, start_match
from games.matches.models import Level, Match
from games.matches.settlement import results
from games.rooms import chat
from games.rules import GAMES
from games.rules.moves import move_to_json
from tournaments.rehearsal import autoplay
from tournaments.running import creation

# From the range that is set aside for examples. The second and the fourth player share one.
ADDRESSES = ("192.0.2.1", "192.0.2.2", "192.0.2.3", "192.0.2.2")


def play_plain(game: str, players: Sequence[User], rng: Random) -> None:
    finish(_start(players, game, hands=2), rng)


def play_tournament(game: str, organiser: User, players: Sequence[User], rng: Random) -> None:
    tournament = creation.create(
        organiser,
        name=f"Örnek {GAMES[game].title} Turnuvası",
        description="Örnek veridir; bütün elleri botlar oynadı. (Sample data, played by bots.)",
        game=game,
        rounds=2,
        hands=1,
    )
    autoplay.enter_all(tournament, players, Level.ORTA)
    autoplay.play_out(tournament, rng)


def play_disputed(game: str, players: Sequence[User], rng: Random) -> None:
    match = _start(players, game, hands=3)
    for player, address in zip(players[: match.rules.seats], ADDRESSES, strict=False):
        networks.remember(match.pk, player.pk, address)
    chat.say(match, players[0], phrase="luck")
    chat.say(match, players[1], "(Örnek) Kupaları bana bırak.")
    finish(match, rng)
    filing.file_report(
        match,
        players[0],
        Report.Kind.COLLUSION,
        "Örnek itiraz: bu ikisi birbirinin elini biliyor gibi oynadı. (A sample report.)",
        concerns=match.seats.filter(index__in=(1, 3)),
        deal=1,
        move=12,
    )


def _start(users: Sequence[User], game: str, hands: int) -> Match:
    players = [Player(user) for user in users[: GAMES[game].seats]]
    return start_match(
        players, Match.Kind.ROOM, game=game, hands=hands, turn_seconds=30, rated=True
    )


def finish(match: Match, rng: Random) -> None:
    live = store.load(match.pk)
    while not live.ended:
        if timing.server_is_next(live) or live.turn is None:
            live = turns.advance(match.pk)
        else:
            view = live.rules.view(live.state, live.turn)
            move = move_to_json(bots.choose(Level.ORTA.value, view, rng.getrandbits(31)))
            user_id = live.sitters[live.turn].user_id
            live = actions.act(match.pk, user_id, {**move, "version": live.version}).live
    results.pay(match.pk)
    match.refresh_from_db()
