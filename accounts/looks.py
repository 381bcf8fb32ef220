"""A face from img/faces.svg on a colour from controls.css, written as "f3-5"."""

from django.utils.translation import gettext_lazy as _

# The numbers are stored, so new ones go at the end.
FACES = (
    _("Flat cap and moustache"),
    _("Long hair"),
    _("Beard"),
    _("Headscarf"),
    _("Curls"),
    _("White moustache"),
    _("Bun and glasses"),
    _("Red hair"),
    _("Quiff"),
    _("Woolly hat"),
    _("Cat"),
    _("Glass of tea"),
)
COLOURS = (
    _("Red"),
    _("Blue"),
    _("Ochre"),
    _("Purple"),
    _("Teal"),
    _("Pink"),
    _("Olive"),
    _("Slate"),
)
NOBODY = "nobody-7"


def look(user_id: int, face: int | None = None, colour: int | None = None) -> str:
    """Until somebody chooses, the site does not guess what they look like: a cat, or tea."""
    face = len(FACES) - 1 - user_id // len(COLOURS) % 2 if face is None else face
    return f"f{face}-{user_id % len(COLOURS) if colour is None else colour}"


def of_bot(seat: int) -> str:
    return f"bot-{seat}"
