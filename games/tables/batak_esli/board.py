"""Eşli Batak in a replay."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.replays.pieces import Shot
from games.rules.batak_esli.game import EsliView
from games.rules.moves import Trump
from games.tables.batak.board import BatakBoard


class EsliBoard(BatakBoard[EsliView]):
    def said(self, shot: Shot) -> list[str]:
        view, words = shot.view, super().said(shot)
        if isinstance(shot.move, Trump):
            names = {"open": shot.names[view.open_seat], "name": shot.names[view.chooser]}
            words.append(_("%(open)s lays their hand open, and %(name)s plays both.") % names)
        return words

    def notes(self, view: EsliView, seat: int) -> Iterator[str]:
        if seat == view.open_seat:
            yield _("open")
        yield from super().notes(view, seat)


BOARD = EsliBoard()
