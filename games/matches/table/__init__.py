"""The table as HTML."""

from django.utils.html import format_html

from games.matches.scene import Scene


def regions(scene: Scene) -> dict[str, str]:
    """The table's parts by element id, in the active language. It must not query the database."""
    status = format_html('<div id="status" data-version="{}"></div>', scene.version)
    return {"status": status, "hand": format_html('<p id="hand">{}</p>', " ".join(scene.view.hand))}
