"""A Yanık table with all hands face up."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.bots.advice import Advice
from games.bots.yanik import orta
from games.bots.yanik.laying import lay_move, new_melds, openings, seat_of
from games.matches.table.words import card_name
from games.replays.boards import Board, Tip
from games.replays.pieces import Piece, Shot, Standing, piece, seat_piece
from games.rules.cards import JOKER, Card, Cards
from games.rules.draft import Draft
from games.rules.moves import Discard, Draw, LayMeld, Layoff, Move, Open, Swap, Take, cards_named
from games.rules.seats import SEATS
from games.rules.yanik.values import FOUL_COST, value_of
from games.rules.yanik.view import YanikView
from games.tables.yanik.draft_advice import tip_for_draft
from games.tables.yanik.words import DONE, MISSED, TO_DO

MOST_OPENINGS_OFFERED = 3


class YanikBoard(Board[YanikView]):
    done_words, to_do_words, missed_words = DONE, TO_DO, MISSED
    graph_note = gettext_lazy("Lower is better. A ring marks a burn.")
    stylesheet = "replays/yanik.css"
    bad_loss = 5.0

    def pieces(self, shot: Shot) -> dict[str, Piece]:
        view: YanikView = shot.view
        piles = _piles(view, shot.names)
        regions = {
            "centre": piece(
                "yanik/_centre", stock=view.stock_count, fresh=isinstance(shot.move, Draw)
            ),
            "melds": _melds(shot),
            "history": self.history(view, shot.names),
        }
        for seat, (_name, pile) in enumerate(piles):
            moved = seat == shot.mover
            gained = _gained(shot) if moved else None
            holds = _("holds %(value)d") % {"value": value_of(shot.held[seat])}
            notes = [holds, *_marks(view, seat)]
            regions[f"seat-{seat}"] = seat_piece(shot, seat, notes, gained)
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

    def notes(self, view: YanikView, seat: int) -> Iterator[str]:
        cards = view.counts[seat]
        yield ngettext("%(cards)d card", "%(cards)d cards", cards) % {"cards": cards}
        yield from _marks(view, seat)
        if seat != view.seat and view.seen[seat]:
            yield _("took %(cards)s") % {"cards": ", ".join(map(card_name, view.seen[seat]))}

    def history(self, view: YanikView, names: tuple[str, ...]) -> Piece:
        return piece("yanik/_history", piles=_piles(view, names))

    def options(self, view: YanikView) -> list[Move]:
        moves, seat = super().options(view), seat_of(view)
        if view.phase == "draw":
            return moves
        if view.opened[seat]:
            melds = {meld for laid, _loose in new_melds(view, view.hand) for meld in laid}
            return [*moves, *(lay_move(seat, meld) for meld in melds)]
        ways = islice(openings(view, view.hand), MOST_OPENINGS_OFFERED)
        return [*moves, *(Open(seat, melds) for melds, _loose in ways)]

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

    def plainer(self, advice: Advice, view: YanikView) -> Advice:
        if advice.reason in ("wait_to_open", "hold_back", "wait_to_finish"):
            move = orta.choose(view)
            if not isinstance(move, Discard):
                return Advice(move, "lay_to_be_safe", {"points": value_of(cards_named(move))})
        return advice

    def tip_for_draft(self, view: YanikView, draft: Draft) -> Tip:
        return tip_for_draft(view, draft)


def _gained(shot: Shot) -> Card | None:
    if isinstance(shot.move, Swap):
        return JOKER
    return shot.view.drawn if isinstance(shot.move, Draw | Take) else None


def _piles(view: YanikView, names: tuple[str, ...]) -> tuple[tuple[str, Cards], ...]:
    lying = [thrown for thrown in view.discards if not thrown.taken]
    return tuple(
        (name, tuple(thrown.card for thrown in lying if thrown.seat == seat))
        for seat, name in enumerate(names)
    )


def _marks(view: YanikView, seat: int) -> Iterator[str]:
    if opened := view.opened[seat]:
        yield _("opened pairs") if opened == "pairs" else _("opened melds")
    if fouls := view.fouls[seat]:
        yield ngettext("%(fouls)d foul", "%(fouls)d fouls", fouls) % {"fouls": fouls}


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
    if view.void and view.options.apart:
        return [_("Nobody opened, so everybody writes 0.")]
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
