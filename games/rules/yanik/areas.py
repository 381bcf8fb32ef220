"""The Seri and Çift areas: placing cards one by one or by groups, and making moves of them."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from games.rules.cards import JOKER, RANKS, Cards, in_order, is_card, rank_of, without
from games.rules.draft import Composed, Draft, Group
from games.rules.moves import (
    Collect,
    Discard,
    LayMeld,
    Layoff,
    Meld,
    Move,
    Open,
    Swap,
    cards_named,
    parse_move,
)
from games.rules.refusal import Refusal
from games.rules.seats import put
from games.rules.yanik.completion import Melds, completions
from games.rules.yanik.melds import is_valid
from games.rules.yanik.opening import Opening, opening_fault
from games.rules.yanik.values import LIMIT
from games.rules.yanik.view import YanikView

_FewCards = Annotated[Cards, Meta(max_length=20)]


class Edit(Struct, frozen=True, tag_field="type", tag=str.lower):
    pass


class Place(Edit, frozen=True):
    """One card, to an end of a group, or as a new group if `group` is None."""

    card: str
    area: Opening
    group: int | None = None
    end: Literal["low", "high"] = "high"


class PlaceGroup(Edit, frozen=True, tag="place_group"):
    """Several cards, as a new group."""

    cards: Annotated[Cards, Meta(min_length=1, max_length=20)]
    area: Opening


class Undo(Edit, frozen=True):
    """Geri Al."""


class Lay(Edit, frozen=True):
    """Open with the placed cards, or lay them as further melds."""


class Auto(Edit, frozen=True):
    """Otomatik Seri Aç and Otomatik Çift Aç. `groups` is the rack, split at its gaps."""

    area: Opening
    groups: Annotated[tuple[_FewCards, ...], Meta(max_length=20)]


def compose(view: YanikView, draft: Draft, message: dict[str, Any]) -> Composed:
    assert view.seat is not None
    if message.get("type") not in ("place", "place_group", "undo", "lay", "auto"):
        return _plain_move(view, draft, parse_move(message))
    edit = _parse_edit(message)
    if view.phase != "lay":
        raise Refusal("must_draw")
    match edit:
        case Place():
            return Composed(draft=_held(view, _place(draft, edit)))
        case PlaceGroup():
            groups = (*draft.groups, Group(edit.area, edit.cards))
            last = len(draft.groups), len(edit.cards) - 1
            return Composed(draft=_held(view, Draft(groups, last)))
        case Undo():
            return Composed(draft=_undo(draft))
        case Auto():
            return _automatically(view, draft, edit)
    if not draft.groups:
        raise Refusal("nothing_placed")
    return _lay(view, draft)


def give_up(view: YanikView, draft: Draft) -> tuple[Move, ...]:
    """What an unfinished opening comes to when the turn is lost: Geri Al, then Geri Topla."""
    assert view.seat is not None
    return (Collect(view.seat),) if settled(draft).groups and not view.opened[view.seat] else ()


def settled(draft: Draft) -> Draft:
    """The draft without the card that Geri Al can still take back."""
    return _undo(draft) if draft.last else draft


def openings_from(view: YanikView, draft: Draft) -> Iterator[Melds]:
    assert view.seat is not None
    return completions(draft.groups, view.hand, LIMIT - view.carried[view.seat])


def further_melds(view: YanikView, draft: Draft) -> tuple[LayMeld, ...]:
    """The placed groups that a seat which has opened may lay as they are."""
    assert view.seat is not None
    allowed = {"series": view.opened[view.seat] == "series", "pairs": "pairs" in view.opened}
    melds = (meld_of(group) for group in draft.groups if allowed[group.area])
    return tuple(LayMeld(view.seat, meld.kind, meld.cards) for meld in melds if is_valid(meld))


def meld_of(group: Group) -> Meld:
    """The cards as they were placed if that is a meld, else in an order that makes one."""
    if group.area == "pairs":
        return Meld("pair", group.cards)
    naturals = [card for card in group.cards if card != JOKER]
    readings = (
        Meld("run", group.cards),
        Meld("set", group.cards),
        Meld("run", group.cards[::-1]),
        *(Meld("run", cards) for cards in _runs_through(in_order(naturals), len(group.cards))),
    )
    one_rank = len({rank_of(card) for card in naturals}) == 1
    return next(filter(is_valid, readings), readings[one_rank])


def _runs_through(naturals: Cards, size: int) -> Iterator[Cards]:
    by_rank = {rank_of(card): card for card in naturals}
    if naturals and len(by_rank) == len(naturals) and max(by_rank) - min(by_rank) < size:
        low = min(min(by_rank), len(RANKS) - size)
        yield tuple(by_rank.get(rank, JOKER) for rank in range(low, low + size))


def _parse_edit(message: dict[str, Any]) -> Edit:
    try:
        edit: Edit = msgspec.convert(message, Place | PlaceGroup | Undo | Lay | Auto)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("malformed", cause=ascii(str(error))[1:-1][:200]) from None
    for card in _cards_in(edit):
        if not is_card(card):
            raise Refusal("malformed", cause=f"{card[:20]!a} is not a card")
    return edit


def _cards_in(edit: Edit) -> Cards:
    match edit:
        case Place():
            return (edit.card,)
        case PlaceGroup():
            return edit.cards
        case Auto():
            return sum(edit.groups, ())
    return ()


def _plain_move(view: YanikView, draft: Draft, move: Move) -> Composed:
    if view.opened[move.seat]:
        return _beside_draft(view, draft, move) if draft.groups else Composed((move,))
    if draft.groups and not isinstance(move, Collect):
        raise Refusal("draft_pending")
    return Composed((move,), fault=_fault(view, move) if isinstance(move, Open) else None)


def _beside_draft(view: YanikView, draft: Draft, move: Move) -> Composed:
    """After the opening the areas are only a place to gather melds, and are free to leave."""
    if isinstance(move, Collect):
        return Composed()
    on_rack = without(view.hand, draft.cards)
    if not isinstance(move, Discard | Layoff | Swap) or move.card not in on_rack:
        return Composed((move,))
    if isinstance(move, Discard):
        return Composed((*further_melds(view, draft), move))
    if isinstance(move, Layoff) and len(on_rack) == 1:
        raise Refusal("keep_one_card")
    return Composed((move,), draft)


def _fault(view: YanikView, move: Open) -> Refusal | None:
    rest = without(view.hand, cards_named(move))
    return opening_fault(move.melds, rest, view.carried[move.seat])


def _held(view: YanikView, draft: Draft) -> Draft:
    if not without(view.hand, draft.cards):
        raise Refusal("keep_one_card")
    return draft


def _place(draft: Draft, edit: Place) -> Draft:
    groups = draft.groups
    if edit.group is None:
        return Draft((*groups, Group(edit.area, (edit.card,))), last=(len(groups), 0))
    if not 0 <= edit.group < len(groups) or groups[edit.group].area != edit.area:
        raise Refusal("no_such_meld")
    cards = groups[edit.group].cards
    at = 0 if edit.end == "low" else len(cards)
    grown = Group(edit.area, (*cards[:at], edit.card, *cards[at:]))
    return Draft(put(groups, edit.group, grown), last=(edit.group, at))


def _undo(draft: Draft) -> Draft:
    if draft.last is None:
        raise Refusal("nothing_to_undo")
    index, at = draft.last
    group = draft.groups[index]
    shrunk = Group(group.area, group.cards[:at] + group.cards[at + 1 :])
    return Draft(tuple(kept for kept in put(draft.groups, index, shrunk) if kept.cards))


def _lay(view: YanikView, draft: Draft) -> Composed:
    assert view.seat is not None
    melds = tuple(map(meld_of, draft.groups))
    if view.opened[view.seat]:
        return Composed(tuple(LayMeld(view.seat, meld.kind, meld.cards) for meld in melds))
    move = Open(view.seat, melds)
    return Composed((move,), fault=_fault(view, move))


def _automatically(view: YanikView, draft: Draft, edit: Auto) -> Composed:
    if edit.area == "pairs":
        ready, by_hand = [pair for cards in edit.groups for pair in _pairs_in(cards)], []
    else:
        series = [Group("series", cards) for cards in edit.groups]
        melded = [group for group in series if is_valid(meld_of(group))]
        ready = [group for group in melded if JOKER not in group.cards]
        by_hand = [group for group in melded if JOKER in group.cards]
    if not ready:
        raise Refusal("joker_by_hand" if by_hand else f"no_{edit.area}_on_rack")
    placed = _held(view, Draft((*draft.groups, *ready)))
    laid = _lay(view, placed)
    if laid.fault and by_hand:
        # Geri Al cannot take these back, so they go to the area only if an opening can follow.
        if any(openings_from(view, placed)):
            return Composed(draft=placed)
        raise _lay(view, _held(view, Draft((*placed.groups, *by_hand)))).fault or laid.fault
    if laid.fault and laid.fault.code.startswith("too_few"):
        raise laid.fault
    return laid


def _pairs_in(cards: Cards) -> Iterator[Group]:
    """Neighbours that make a pair; a joker does not part two twins."""
    at = 0
    while at + 1 < len(cards):
        two, twins_follow = cards[at : at + 2], cards[at + 1 : at + 2] == cards[at + 2 : at + 3]
        if two[0] == two[1] or (JOKER in two and not twins_follow):
            yield Group("pairs", two)
            at += 1
        at += 1
