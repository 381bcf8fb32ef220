"""The yazboz's parts that all games share: the wait for the next hand, and the result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.models import Forfeit
from games.matches.scene import AnyScene
from games.matches.table.fragments import partial
from games.matches.table.presenter import has_ended
from games.matches.table.words import signed
from games.rules import GAMES
from games.rules.settlement import Award, Awards


class Member(NamedTuple):
    name: str
    look: str
    # Empty where no points are at stake for this seat.
    points: str
    rating_change: str
    reasons: str
    own: bool


class Standing(NamedTuple):
    """A side on the podium."""

    place: int
    seat: int
    total: str
    members: tuple[Member, ...]


def regions(scene: AnyScene) -> dict[str, SafeString]:
    waiting = scene.view.turn is None and not has_ended(scene)
    seated = waiting and scene.seat is not None
    ready = scene.seat is not None and waiting and scene.faces[scene.seat].ready
    return {
        "onward": partial("matches/_onward", waiting=waiting, seated=seated, ready=ready),
        "result": _result(scene) if has_ended(scene) else partial("matches/_result"),
    }


def podium(scene: AnyScene) -> tuple[Standing, ...]:
    sides = GAMES[scene.game].sides(scene.view.options) if scene.awards else ()
    return tuple(sorted(_standing(scene, side, scene.awards or ()) for side in sides))


def _result(scene: AnyScene) -> SafeString:
    """The official result. What the cards alone gave comes second, where a ruling changed it."""
    awards, played = scene.awards or (), scene.view.awards or ()
    first = [seat for seat, award in enumerate(awards) if award.place == 1]
    winners = [seat for seat in first if not scene.faces[seat].forfeit]
    by_cards = sorted((award.place, scene.faces[seat].name) for seat, award in enumerate(played))
    return partial(
        "matches/_result",
        over=True,
        standings=podium(scene),
        won=scene.seat in winners,
        shared=any(award.shared and award.place == 1 for award in awards),
        winners=", ".join(scene.faces[seat].name for seat in winners),
        forfeited=scene.seat is not None and bool(scene.faces[scene.seat].forfeit),
        rated=scene.rated,
        ruled=scene.ruled,
        by_cards=tuple(by_cards) if scene.ruled else (),
        low_wins=GAMES[scene.game].low_wins,
    )


def _standing(scene: AnyScene, side: tuple[int, ...], awards: Awards) -> Standing:
    total = GAMES[scene.game].side_total(scene.view.result.totals, side)
    members = tuple(_member(scene, seat, awards[seat]) for seat in side)
    place = min(awards[seat].place for seat in side)
    return Standing(place, side[0], signed(total).removeprefix("+"), members)


def _member(scene: AnyScene, seat: int, award: Award) -> Member:
    face = scene.faces[seat]
    is_paid = scene.rated and (face.account or not face.level)
    change = face.rating_change
    return Member(
        name=face.name,
        look=face.look,
        points=signed(award.points - scene.view.result.burns[seat]) if is_paid else "",
        rating_change="" if change is None else f"{signed(change)}\N{DEGREE SIGN}",
        reasons=" · ".join(
            [*_remarks(scene, seat), *(_sum(scene, seat, award) if is_paid else ())]
        ),
        own=seat == scene.seat,
    )


def _remarks(scene: AnyScene, seat: int) -> Iterator[str]:
    if forfeit := scene.faces[seat].forfeit:
        yield str(Forfeit(forfeit).label)
    elif seat in scene.put_last:
        yield _("Put last by a ruling")


def _sum(scene: AnyScene, seat: int, award: Award) -> Iterator[str]:
    """How the points add up, unless the place alone gives them."""
    if not (award.shared or award.from_pot or award.forfeited or scene.view.result.burns[seat]):
        return
    for_place = {"points": signed(award.points - award.from_pot)}
    if award.shared:
        yield _("shared place %(points)s") % for_place
    else:
        yield _("place %(points)s") % for_place
    if award.from_pot:
        yield _("pot %(points)s") % {"points": signed(award.from_pot)}
    if burns := scene.view.result.burns[seat]:
        yield _("burns %(points)s") % {"points": signed(-burns)}
    if award.forfeited and seat not in scene.put_last:
        yield _("no prize after burning in the last hand")
