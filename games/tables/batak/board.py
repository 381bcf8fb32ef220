"""A Batak table with all hands face up."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.replays.boards import Board
from games.replays.pieces import Piece, Shot, piece, seat_piece
from games.rules.batak.trick import Trick
from games.rules.batak.view import BatakView
from games.rules.moves import Play
from games.rules.seats import SEATS, after
from games.tables.batak.words import DONE, TO_DO


class BatakBoard(Board[BatakView]):
    done_words, to_do_words = DONE, TO_DO
    stylesheet = "replays/batak.css"

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        view: BatakView = shot.view
        tricks = tuple(
            (trick.cards, shot.names[trick.leader], shot.names[trick.winner(view.trump or "")])
            for trick in view.tricks
        )
        calls = tuple((shot.names[call.seat], call.tricks) for call in view.calls)
        return {
            **{f"seat-{seat}": seat_piece(shot, seat, _notes(view, seat)) for seat in SEATS},
            **{f"front-{seat}": _front(shot, seat) for seat in SEATS},
            "centre": piece("batak/_centre", trump=view.trump),
            "history": piece("batak/_history", calls=calls, tricks=tricks),
        }

    def said(self, shot: Shot) -> list[str]:
        view: BatakView = shot.view
        words = [self.done(shot)]
        if not view.contract:
            return words
        contract = {"name": shot.names[view.contract.declarer], "bid": view.contract.bid}
        if not shot.before.contract:
            words.append(_("%(name)s is the declarer at %(bid)d.") % contract)
        if view.trump and len(view.tricks) > len(shot.before.tricks):
            winner = shot.names[view.tricks[-1].winner(view.trump)]
            words.append(_("%(name)s took the trick.") % {"name": winner})
        if view.phase == "over":
            made = view.won[view.contract.declarer] >= view.contract.bid
            words.append(
                (_("%(name)s made the bid.") if made else _("%(name)s was set.")) % contract
            )
        return words


def _notes(view: BatakView, seat: int) -> list[str]:
    notes = []
    if view.contract and view.contract.declarer == seat:
        notes.append(_("bid %(bid)d") % {"bid": view.contract.bid})
    if view.trump:
        won = view.won[seat]
        notes.append(ngettext("%(won)d trick", "%(won)d tricks", won) % {"won": won})
    return notes


def _front(shot: Shot, seat: int) -> Piece:
    view: BatakView = shot.view
    fresh = seat == shot.mover
    if isinstance(shot.move, Play):
        # A whole trick stays on the table until the next is led.
        trick: Trick = view.trick if view.trick and view.trick.cards else view.tricks[-1]
        played = {after(trick.leader, at): card for at, card in enumerate(trick.cards)}
        return piece("replays/board/_front", face=played.get(seat), fresh=fresh)
    calls = {call.seat: call.tricks or pgettext("replay", "Pass") for call in view.calls}
    return piece("replays/board/_front", word=calls.get(seat), fresh=fresh)


BOARD = BatakBoard()
