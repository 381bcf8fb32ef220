"""A Batak table with all hands face up. A relative overrides what it shows differently."""

from collections.abc import Iterator
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.replays.boards import Board
from games.replays.pieces import Piece, Shot, piece, seat_piece
from games.rules.batak.auction import Call
from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.cards import Cards
from games.rules.moves import Play
from games.tables.batak.felt import fanned
from games.tables.batak.words import DONE, MISSED, TO_DO

V = TypeVar("V", bound=BatakView)


class BatakBoard(Board[V]):
    done_words, to_do_words, missed_words = DONE, TO_DO, MISSED
    stylesheet = "replays/batak.css"

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        view, seats = shot.view, range(len(shot.names))
        return {
            **{f"seat-{at}": seat_piece(shot, at, list(self.notes(view, at))) for at in seats},
            **{f"front-{at}": self._front(shot, at) for at in seats},
            "centre": piece("batak/_centre", trump=view.trump),
            "history": self.history(view, shot.names),
        }

    def history(self, view: V, names: tuple[str, ...]) -> Piece:
        tricks = tuple(
            (trick.cards, names[trick.leader], names[trick.winner(view.trump or "")])
            for trick in view.tricks
        )
        calls = tuple((names[call.seat], self.call_word(call)) for call in view.calls)
        return piece("batak/_history", calls=calls, tricks=tricks)

    def chosen_from(self, view: V) -> Cards:
        return tuple(fanned(view.hand if view.mover is None else view.cards_of(view.mover) or ()))

    def said(self, shot: Shot) -> list[str]:
        view: BatakView = shot.view
        words = [self.done(shot)]
        if view.contract and not shot.before.contract:
            contract = {"name": shot.names[view.contract.declarer], "bid": view.contract.bid}
            words.append(_("%(name)s is the declarer at %(bid)d.") % contract)
        if view.trump and len(view.tricks) > len(shot.before.tricks):
            winner = shot.names[view.tricks[-1].winner(view.trump)]
            words.append(_("%(name)s took the trick.") % {"name": winner})
        if view.contract and view.phase == "over":
            made = view.lines[-1].scores[view.contract.declarer] > 0
            outcome = _("%(name)s made the bid.") if made else _("%(name)s was set.")
            words.append(outcome % {"name": shot.names[view.contract.declarer]})
        return words

    def call_word(self, call: Call) -> str:
        return pgettext("replay", "Pass") if call.tricks is None else str(call.tricks)

    def notes(self, view: V, seat: int) -> Iterator[str]:
        if view.contract and view.contract.declarer == seat:
            yield _("bid %(bid)d") % {"bid": view.contract.bid}
        if view.phase in ("play", "over"):
            won = view.won[seat]
            yield ngettext("%(won)d trick", "%(won)d tricks", won) % {"won": won}

    def _front(self, shot: Shot, seat: int) -> Piece:
        view: BatakView = shot.view
        fresh = seat == shot.mover
        if isinstance(shot.move, Play):
            # A whole trick stays on the table until the next is led.
            trick: Trick = view.trick if view.trick and view.trick.cards else view.tricks[-1]
            played = {trick.seat_of(at): card for at, card in enumerate(trick.cards)}
            return piece("replays/board/_front", face=played.get(seat), fresh=fresh)
        calls = {call.seat: self.call_word(call) for call in view.calls}
        return piece("replays/board/_front", word=calls.get(seat), fresh=fresh)


BOARD = BatakBoard[BatakView]()
