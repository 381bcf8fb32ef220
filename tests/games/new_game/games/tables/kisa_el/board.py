from django.utils.translation import gettext_lazy as _
from games.rules.kisa_el.game import Bury, KisaElView

from games.replays.boards import Board
from games.replays.pieces import Piece, Shot, piece, seat_piece
from games.rules.moves import Play, cards_named


class KisaElBoard(Board[KisaElView]):
    done_words = {
        Bury: _("%(name)s buried the %(card)s."),
        Play: _("%(name)s played the %(card)s."),
    }
    to_do_words = {Bury: _("Bury the %(card)s."), Play: _("Play %(the_card)s.")}

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        regions = {}
        for seat, won in enumerate(shot.view.won):
            face = cards_named(shot.move)[0] if shot.move and shot.mover == seat else None
            regions[f"seat-{seat}"] = seat_piece(shot, seat, [str(won)])
            regions[f"front-{seat}"] = piece("replays/board/_front", face=face, fresh=True)
        return regions


BOARD = KisaElBoard()
