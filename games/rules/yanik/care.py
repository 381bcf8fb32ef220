"""What a message would cost its sender, who has asked to be told first."""

from games.rules.cards import JOKER
from games.rules.draft import Composed, Draft
from games.rules.moves import Collect, Discard, Move, cards_named
from games.rules.refusal import Refusal
from games.rules.yanik import areas
from games.rules.yanik.hand import Hand
from games.rules.yanik.turn import advance
from games.rules.yanik.view import YanikView


def check(hand: Hand, view: YanikView, draft: Draft, composed: Composed) -> None:
    """Raises a `warn_…` refusal. The moves are tried, so a warning is as right as the rules."""
    assert view.seat is not None
    after = hand
    for move in composed.moves:
        after = advance(after, move, view.options.fouls)
    if after.fouls != hand.fouls:
        raise _foul(composed.moves[-1])
    if not view.opened[view.seat]:
        if view.options.fouls and _is_dead_end(view, composed.draft) > _is_dead_end(view, draft):
            raise Refusal("warn_dead_end")
    elif composed.moves and isinstance(composed.moves[-1], Discard):
        laid = sum(len(cards_named(move)) for move in composed.moves[:-1])
        if laid < len(draft.cards):
            raise Refusal("warn_left_behind")


def _foul(move: Move) -> Refusal:
    if isinstance(move, Discard):
        return Refusal("warn_joker" if move.card == JOKER else "warn_discard")
    return Refusal("warn_collect" if isinstance(move, Collect) else "warn_opening")


def _is_dead_end(view: YanikView, draft: Draft) -> bool:
    """Whether every way on from this draft is a foul."""
    settled = areas.settled(draft)
    return bool(settled.groups) and not any(areas.openings_from(view, settled))
