"""The four name plates."""

from django.utils.safestring import SafeString

from games.matches.models import Level
from games.matches.scene import Face, Scene
from games.matches.table.fragments import per_language, render
from games.matches.table.presenter import Presenter, place_of
from games.rules.seats import SEATS, partner_of


def regions(scene: Scene, presenter: Presenter) -> dict[str, SafeString]:
    view, plates = scene.view, {}
    partner = partner_of(scene.seat) if view.options.partners and scene.seat is not None else None
    for seat in SEATS:
        place = place_of(scene, seat)
        person = _person(
            scene.faces[seat], seat == view.dealer, seat == partner, seat == scene.seat
        )
        plates[f"seat_{place}"] = _plate(place, person, presenter.detail(scene, seat))
    return plates


def _plate(place: int, person: SafeString, detail: SafeString) -> SafeString:
    return SafeString(f'<div id="seat_{place}" class="plate">{person}{detail}</div>')


@per_language(4096)
def _person(face: Face, dealer: bool, partner: bool, viewer: bool) -> SafeString:
    return render(
        "_person",
        face=face,
        level=Level(face.level).label if face.level else "",
        away=face.away and not viewer,
        dealer=dealer,
        partner=partner,
    )
