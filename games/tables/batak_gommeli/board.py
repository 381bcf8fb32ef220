"""Gömmeli Batak in a replay. The kitty, and then the burial, lie where no seat is."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from games.matches.table.words import card_name
from games.replays.pieces import Piece, Shot, piece
from games.rules.batak_gommeli.game import KITTY, RULES, GommeliView
from games.rules.cards import Cards
from games.rules.moves import Bury, Move
from games.tables.batak.board import BatakBoard
from games.tables.batak.words import DONE, MISSED, TO_DO


class GommeliBoard(BatakBoard[GommeliView]):
    done_words = DONE | {Bury: _("%(name)s buried: %(cards)s.")}
    to_do_words = TO_DO | {Bury: _("Bury these:")}
    missed_words = MISSED | {Bury: _("You should have buried these:")}
    deck_note = _("Each seat gets 16 cards. The last four of a deck, outlined, are the kitty.")
    stylesheet = "replays/batak-gommeli.css"

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        hand = shot.state.hand
        aside = piece("batak-gommeli/_disclosed", kitty=hand.kitty, buried=hand.buried)
        return super().pieces(shot) | {"melds": aside}

    def done(self, shot: Shot, **more: str) -> str:
        if isinstance(shot.move, Bury):
            more["cards"] = ", ".join(map(card_name, shot.move.cards))
        return super().done(shot, **more)

    def picks(self, view: GommeliView) -> int:
        return KITTY if view.phase == "bury" else 0

    def picked(self, view: GommeliView, cards: Cards) -> Move:
        return RULES.parse_move({"type": "bury", "seat": view.seat, "cards": cards})

    def melds_in(self, move: Move, view: GommeliView) -> Iterable[Cards]:
        return [move.cards] if isinstance(move, Bury) else ()


BOARD = GommeliBoard()
