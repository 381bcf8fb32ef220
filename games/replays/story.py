"""An ended match as all of its states. It holds every card: `access` says who may see it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.matches import store
from games.matches.models import LoggedMove, Match
from games.matches.records import record_of
from games.matches.scene import scene_for
from games.matches.table import PRESENTERS
from games.replays.pieces import Shot
from games.rules.game import View
from games.rules.moves import Move
from games.rules.record import Step, parse_record, steps
from games.rules.refusal import Refusal
from kagitoyna.core.errors import Refused


class Moment(NamedTuple):
    """The table just after a deal's move, or as dealt if `move` is None."""

    deal: int
    move: int | None = None

    @property
    def frame(self) -> int:
        return 0 if self.move is None else self.move + 1

    @property
    def query(self) -> str:
        return f"deal={self.deal}" + ("" if self.move is None else f"&move={self.move}")


class Chapter(NamedTuple):
    """A deal, with the `hand` and `redeal` that its deck is keyed by."""

    deal: int
    hand: int
    redeal: int

    @property
    def title(self) -> str:
        numbers = {"hand": self.hand + 1, "deal": self.redeal + 1}
        return (_("Hand %(hand)d, deal %(deal)d") if self.redeal else _("Hand %(hand)d")) % numbers


class Decision(NamedTuple):
    moment: Moment
    view: View  # the decider's, just before the move
    move: Move


class Story:
    def __init__(self, match: Match) -> None:
        try:
            self.record = record_of(match)
        except Refusal:
            raise Refused(_("This match cannot be shown: its move log breaks the rules.")) from None
        self._live = store.live_of(match)
        parsed = parse_record(self.record)
        self.rules = parsed.rules
        self.names = tuple(map(str, match.seats.all()))
        self.deals: list[list[Step]] = [[] for _deal in parsed.deals]
        for step in steps(parsed):
            self.deals[step.deal].append(step._replace(state=self._live.as_played_here(step.state)))

    @property
    def chapters(self) -> list[Chapter]:
        keys = [(0, 0), *(self.rules.next_deal(deal[-1].state) for deal in self.deals[:-1])]
        return [Chapter(deal, *key) for deal, key in enumerate(keys) if key]

    @property
    def last_view(self) -> View:
        return self.rules.view(self.deals[-1][-1].state, None)

    def nearest(self, deal: int | None, move: int | None) -> Moment:
        deal = min(deal or 0, len(self.deals) - 1)
        moves = len(self.deals[deal]) - 1
        return Moment(deal, min(move, moves - 1) if move is not None and moves else None)

    def shots(self, deal: int) -> list[Shot]:
        """A deal's moments, by frame."""
        shots: list[Shot] = []
        for _deal, _number, move, state in self.deals[deal]:
            view = self.rules.view(state, move.seat if move else None)
            before = shots[-1].view if shots else view
            shots.append(Shot(self.names, self.rules.held(state), move, before, view, state))
        return shots

    def sheet(self, deal: int, frame: int) -> str:
        """The yazboz as a spectator saw it then."""
        then = replace(self._live, state=self.deals[deal][frame].state, recent=())
        return PRESENTERS[then.game].regions(scene_for(then, None))["sheet"]

    def state_before(self, moment: Moment) -> Any:
        return self.deals[moment.deal][moment.frame - 1].state

    def decision_at(self, moment: Moment) -> Decision:
        before, after = self.deals[moment.deal][moment.frame - 1 : moment.frame + 1]
        assert after.move
        return Decision(
            moment, self.rules.view(before.state, self.rules.turn(before.state)), after.move
        )

    def own_moments(self, seat: int) -> Iterator[Moment]:
        """The moves that this seat's person made, and not a bot or the clock for them."""
        for deal, dealt in enumerate(self.record["deals"]):
            for number, move in enumerate(dealt["moves"]):
                decider = self.rules.turn(self.deals[deal][number].state)
                if decider == seat and move["by"] == LoggedMove.By.PLAYER:
                    yield Moment(deal, number)
