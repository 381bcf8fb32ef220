"""The table as HTML: regions with ids, which a socket sends again only when they change."""

from games.matches.scene import AnyScene
from games.matches.table import chairs, fragments, outcome, status
from games.matches.table.presenter import PRESENTERS


def regions(scene: AnyScene) -> dict[str, str]:
    """The table's parts by element id, in the active language. It must not query the database."""
    presenter = PRESENTERS[scene.game]
    with fragments.in_one_language():
        return {
            **status.regions(scene, presenter),
            **chairs.regions(scene, presenter),
            **outcome.regions(scene),
            **presenter.regions(scene),
        }
