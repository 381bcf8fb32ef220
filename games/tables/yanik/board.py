"""A Yanık table with all hands face up."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.replays.boards import Board, Tip
from games.replays.pieces import Piece, Shot, Standing, piece, seat_piece
from games.rules.cards import JOKER, Card, Cards
from games.rules.draft import Draft
from games.rules.moves import Discard, Draw, LayMeld, Layoff, Move, Open, Swap, Take
from games.rules.seats import SEATS
from games.rules.yanik.values import FOUL_COST, value_of
from games.rules.yanik.view import YanikView
from games.tables.yanik.draft_advice import tip_for_draft
from games.tables.yanik.words import DONE, TO_DO


class YanikBoard(Board[YanikView]):
    done_words, to_do_words = DONE, TO_DO
    graph_note = gettext_lazy("Lower is better. A ring marks a burn.")
    stylesheet = "replays/yanik.css"

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        view: YanikView = shot.view
        piles = tuple(
            (
                shot.names[seat],
                tuple(d.card for d in view.discards if d.seat == seat and not d.taken),
            )
            for seat in SEATS
        )
        regions = {
            "centre": piece(
                "yanik/_centre", stock=view.stock_count, fresh=isinstance(shot.move, Draw)
            ),
            "melds": _melds(shot),
            "history": piece("yanik/_history", piles=piles),
        }
        for seat, (_name, pile) in enumerate(piles):
            moved = seat == shot.mover
            gained = _gained(shot) if moved else None
            regions[f"seat-{seat}"] = seat_piece(shot, seat, _notes(shot, seat), gained)
            regions[f"front-{seat}"] = piece(
                "replays/board/_front",
                face=pile[-1] if pile else None,
                fresh=moved and isinstance(shot.move, Discard),
            )
        return regions

    def said(self, shot: Shot) -> list[str]:
        view: YanikView = shot.view
        move = shot.move
        assert move
        name = shot.names[move.seat]
        if isinstance(move, Open) and not view.opened[move.seat]:
            words = [_("%(name)s tried to open, and failed.") % {"name": name}]
        elif isinstance(move, Draw | Take):
            words = [self.done(shot, card=view.drawn or "")]
        else:
            words = [self.done(shot)]
        if view.fouls != shot.before.fouls:
            words.append(_("A foul: %(cost)d points.") % {"cost": FOUL_COST})
        return words + (_ending(shot) if view.phase == "over" else [])

    def course(self, view: YanikView) -> list[Standing]:
        return [Standing(line.reached, line.carry_on) for line in view.lines]

    def melds_in(self, move: Move, view: YanikView) -> Iterable[Cards]:
        match move:
            case Open():
                return [meld.cards for meld in move.melds]
            case LayMeld():
                return [move.cards]
            case Layoff() | Swap():
                return [view.melds[move.meld].cards]
        return []

    def tip_for_draft(self, view: YanikView, draft: Draft) -> Tip:
        return tip_for_draft(view, draft)


def _gained(shot: Shot) -> Card | None:
    if isinstance(shot.move, Swap):
        return JOKER
    return shot.view.drawn if isinstance(shot.move, Draw | Take) else None


def _notes(shot: Shot, seat: int) -> list[str]:
    view: YanikView = shot.view
    notes = [_("holds %(value)d") % {"value": value_of(shot.held[seat])}]
    if opened := view.opened[seat]:
        notes.append(_("opened pairs") if opened == "pairs" else _("opened melds"))
    if fouls := view.fouls[seat]:
        notes.append(ngettext("%(fouls)d foul", "%(fouls)d fouls", fouls) % {"fouls": fouls})
    return notes


def _melds(shot: Shot) -> Piece:
    view: YanikView = shot.view
    by_owner: dict[int, list[tuple[tuple[Card, ...], bool]]] = {}
    for at, (meld, owner) in enumerate(zip(view.melds, view.meld_owners, strict=True)):
        fresh = shot.before.melds[at : at + 1] != (meld,)
        by_owner.setdefault(owner, []).append((meld.cards, fresh))
    laid = tuple((shot.names[owner], tuple(melds)) for owner, melds in by_owner.items())
    return piece("yanik/_melds", laid=laid)


def _ending(shot: Shot) -> list[str]:
    view: YanikView = shot.view
    if view.void:
        return [_("Nobody opened, so the hand is dealt again.")]
    line = view.lines[-1]
    if line.finisher is None:
        words = [_("The hand ended with nobody finishing.")]
    else:
        words = [_("%(name)s finished.") % {"name": shot.names[line.finisher]}]
    burned = (shot.names[seat] for seat in SEATS if line.burned(seat))
    return words + [_("%(name)s burned.") % {"name": name} for name in burned]


BOARD = YanikBoard()
