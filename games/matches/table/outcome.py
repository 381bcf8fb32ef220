"""The yazboz's parts that both games share: the wait for the next hand, and the result."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.matches.models import Forfeit
from games.matches.scene import Scene
from games.matches.table.fragments import partial
from games.matches.table.presenter import has_ended
from games.matches.table.words import signed
from games.rules.settlement import Award


class Standing(NamedTuple):
    place: int
    seat: int
    name: str
    total: int
    points: str
    reasons: str


def regions(scene: Scene) -> dict[str, SafeString]:
    waiting = scene.view.turn is None and not has_ended(scene)
    seated = waiting and scene.seat is not None
    ready = scene.seat is not None and waiting and scene.faces[scene.seat].ready
    return {
        "onward": partial("_onward", waiting=waiting, seated=seated, ready=ready),
        "result": _result(scene) if has_ended(scene) else partial("_result"),
    }


def _result(scene: Scene) -> SafeString:
    """The official result. What the cards alone gave comes second, where a ruling changed it."""
    awards, played = scene.awards or (), scene.view.awards or ()
    standings = tuple(sorted(_standing(scene, *each) for each in enumerate(awards)))
    winners = [each for each in standings if each.place == 1 and not scene.faces[each.seat].forfeit]
    by_cards = sorted((award.place, scene.faces[seat].name) for seat, award in enumerate(played))
    return partial(
        "_result",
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


def _standing(scene: Scene, seat: int, award: Award) -> Standing:
    result = scene.view.result
    return Standing(
        place=award.place,
        seat=seat,
        name=scene.faces[seat].name,
        total=result.totals[seat],
        points=signed(award.points - result.burns[seat]),
        reasons=" · ".join(_reasons(scene, seat, award)),
    )


def _reasons(scene: Scene, seat: int, award: Award) -> Iterator[str]:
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


def _sides(scene: Scene) -> tuple[tuple[str, str, int], ...]:
    if not scene.view.options.partners:
        return ()
    faces, totals = scene.faces, scene.view.result.totals
    return tuple((faces[a].name, faces[a + 2].name, totals[a] + totals[a + 2]) for a in (0, 1))
