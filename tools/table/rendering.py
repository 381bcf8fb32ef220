"""The CPU time of rendering a table. Runs inside the site's Django."""

import time

from django.db import transaction
from django.utils import translation

from games import bots
from games.matches import play, store, table
from games.matches.creation import Player, start_match
from games.matches.models import LoggedMove, Match
from games.matches.scene import scene_for
from games.rules import GAMES

MATCHES = 3


@transaction.atomic
def cost(game: str) -> float:
    """Mean seconds a seat a move over whole matches, from empty caches. Nothing is saved."""
    translation.activate("tr")
    spent, renders, seats = 0.0, 0, GAMES[game].seats
    for _ in range(MATCHES):
        match = start_match([Player(level="orta")] * seats, Match.Kind.ROOM, game=game)
        live = store.live_of(match)
        while not live.ended:
            if live.turn is None:
                play.deal(live)
            else:
                move = bots.choose("orta", live.rules.view(live.state, live.turn), live.version)
                play.make_move(live, move, LoggedMove.By.BOT, live.version)
            began = time.process_time()
            for seat in range(seats):
                table.regions(scene_for(live, seat))
            spent, renders = spent + time.process_time() - began, renders + seats
    transaction.set_rollback(True)
    return spent / renders
