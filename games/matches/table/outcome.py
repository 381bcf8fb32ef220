"""The yazboz's parts that all games share: the wait for the next hand, and the result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.models import Forfeit
from games.matches.scene import AnyScene
from games.matches.table.fragments import partial
from games.matches.table.presenter import Names, has_ended, names_of
from games.matches.table.words import signed
from games.rules import GAMES
from games.rules.settlement import Award


class Standing(NamedTuple):
    place: int
    seat: int
    name: str
    total: int
    points: str
    reasons: str


def regions(scene: AnyScene) -> dict[str, SafeString]:
    waiting = scene.view.turn is None and not has_ended(scene)
    seated = waiting and scene.seat is not None
    ready = scene.seat is not None and waiting and scene.faces[scene.seat].ready
    return {
        "onward": partial("matches/_onward", waiting=waiting, seated=seated, ready=ready),
        "result": _result(scene) if has_ended(scene) else partial("matches/_result"),
    }


def _result(scene: AnyScene) -> SafeString:
    """The official result. What the cards alone gave comes second, where a ruling changed it."""
    awards, played = scene.awards or (), scene.view.awards or ()
    standings = tuple(sorted(_standing(scene, *each) for each in enumerate(awards)))
    winners = [each for each in standings if each.place == 1 and not scene.faces[each.seat].forfeit]
    by_cards = sorted((award.place, scene.faces[seat].name) for seat, award in enumerate(played))
    return partial(
        "matches/_result",
        over=True,
        standings=standings,
        won=any(each.seat == scene.seat for each in winners),
        shared=any(award.shared and award.place == 1 for award in awards),
        winners=", ".join(each.name for each in winners),
        forfeited=scene.seat is not None and bool(scene.faces[scene.seat].forfeit),
        seat=scene.seat,
        rated=scene.rated,
        ruled=scene.ruled,
        by_cards=tuple(by_cards) if scene.ruled else (),
        sides=_sides(scene),
    )


def _standing(scene: AnyScene, seat: int, award: Award) -> Standing:
    result = scene.view.result
    return Standing(
        place=award.place,
        seat=seat,
        name=scene.faces[seat].name,
        total=result.totals[seat],
        points=signed(award.points - result.burns[seat]),
        reasons=" · ".join(_reasons(scene, seat, award)),
    )


def _reasons(scene: AnyScene, seat: int, award: Award) -> Iterator[str]:
    if forfeit := scene.faces[seat].forfeit:
        yield str(Forfeit(forfeit).label)
    elif seat in scene.put_last:
        yield _("Put last by a ruling")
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


def _sides(scene: AnyScene) -> tuple[tuple[Names, int], ...]:
    """The names and the total of each side of more than one."""
    names, totals = names_of(scene), scene.view.result.totals
    rules, options = GAMES[scene.game], scene.view.options
    return tuple(
        (tuple(names[seat] for seat in side), rules.side_total(totals, side))
        for side in rules.sides(options)
        if len(side) > 1
    )
