"""Koz Maça in a replay."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.replays.pieces import Shot
from games.rules.batak_kozmaca.game import KozMacaView
from games.rules.moves import Bid, Move, Play
from games.tables.batak.board import BatakBoard
from games.tables.batak.words import DONE, TO_DO


def _is_nil(move: Move) -> bool:
    return isinstance(move, Bid) and move.tricks == 0


class KozMacaBoard(BatakBoard[KozMacaView]):
    done_words = {Bid: DONE[Bid], Play: DONE[Play]}
    to_do_words = {Bid: gettext_lazy("Say %(tricks)s."), Play: TO_DO[Play]}
    bad_loss = 10.0

    def done(self, shot: Shot, **more: str) -> str:
        if shot.move and _is_nil(shot.move):
            return _("%(name)s said el almaz.") % {"name": shot.names[shot.move.seat]}
        return super().done(shot, **more)

    def to_do(self, move: Move) -> str:
        return _("Say el almaz.") if _is_nil(move) else super().to_do(move)

    def missed(self, move: Move) -> str:
        return _("You should have said el almaz.") if _is_nil(move) else super().missed(move)

    def notes(self, view: KozMacaView, seat: int) -> Iterator[str]:
        if (said := view.said[seat]) is not None:
            yield _("said %(said)d") % {"said": said} if said else _("El almaz")
        yield from super().notes(view, seat)


BOARD = KozMacaBoard()
