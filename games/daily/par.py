"""What `usta` makes of a day's cards."""

from games import bots
from games.daily.models import SEAT, Day
from games.matches.models import Level, Match
from games.rules.setup import STARTING_POINTS, Setup
from kagitoyna.core import precedence


def played_by_usta(day: Day) -> list[int]:
    """By hand. The other seats answer it just as they answer a person."""
    rules, shuffler, options = day.rules, day.deal_set.shuffler, Match(**day.terms).options
    points = (STARTING_POINTS,) * rules.seats
    state = rules.start(Setup.of(shuffler.first_dealer(rules.seats), options, points))
    state = rules.for_practice(state, frozenset(range(rules.seats)) - {SEAT})
    while due := rules.next_deal(state):
        state = rules.deal(state, shuffler.deck(rules.pack, *due))
        while (seat := rules.turn(state)) is not None:
            view = rules.view(state, seat)
            with precedence.spare_core():
                move = bots.choose(Level.USTA, view, bots.hand_seed(day.bot_seed, view))
            state = rules.apply(state, move)
    return [scores[SEAT] for scores in rules.result(state).sheet]
