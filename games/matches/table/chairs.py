"""The name plates."""

from django.utils.safestring import SafeString

from games.matches.models import Level
from games.matches.scene import AnyScene, Face
from games.matches.table.fragments import per_language, render
from games.matches.table.presenter import AnyPresenter, place_of
from games.rules import GAMES


def regions(scene: AnyScene, presenter: AnyPresenter) -> dict[str, SafeString]:
    view, plates = scene.view, {}
    side = () if scene.seat is None else GAMES[scene.game].side_of(view.options, scene.seat)
    for seat, face in enumerate(scene.faces):
        place, viewer = place_of(scene, seat), seat == scene.seat
        person = _person(face, seat == view.dealer, seat in side and not viewer, viewer)
        plates[f"seat_{place}"] = _plate(place, person, presenter.detail(scene, seat))
    return plates


def _plate(place: int, person: SafeString, detail: SafeString) -> SafeString:
    # For each plate of each viewer at every move. A template took 56 µs, against 1.
    return SafeString(f'<div id="seat_{place}" class="plate">{person}{detail}</div>')


@per_language(4096)
def _person(face: Face, dealer: bool, partner: bool, viewer: bool) -> SafeString:
    return render(
        "matches/_person",
        face=face,
        level=Level(face.level).label if face.level else "",
        away=face.away and not viewer,
        dealer=dealer,
        partner=partner,
    )
