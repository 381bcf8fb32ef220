"""A club's tournament on `serve`, with nothing in any browser's cache when a round starts."""

from tools.bench import tournament_night
from tools.bench.evening import prefixed
from tools.bench.load import Figures
from tools.stack import Stack

ENTRANTS = 200


async def embedded_evening(stack: Stack, seconds: int) -> Figures:
    figures = await tournament_night.play(stack, ENTRANTS, rounds=1, cold=True)
    figures["errors"] += figures["lost_turns"] + figures["unanswered"]
    return prefixed("embedded_evening", figures)
