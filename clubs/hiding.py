"""A moderator takes a club's words off the site. Its members play on.

The name and the description move out of the columns that pages and notices read. Pages take a
season's name from `str(season)`.
"""

from django.utils.translation import gettext as _

from clubs import access
from clubs.models import Club, Member
from kagitoyna.core.errors import Forbidden

# Stored like any other name, and so not translated.
IN_ITS_PLACE = {"name": "Gizlenen kulüp", "description": "", "seen_by": Club.SeenBy.MEMBERS}


def set_hidden(club_id: int, *, hidden: bool) -> None:
    with access.locked(club_id) as club:
        if club.hidden == hidden or club.closed_at:
            return
        held = {field: getattr(club, field) for field in IN_ITS_PLACE}
        for field, value in (club.withheld or IN_ITS_PLACE).items():
            setattr(club, field, value)
        club.withheld = held if hidden else None
        club.save()


def text_of(club: Club) -> str:
    """For moderators: all that the club has written, hidden or not."""
    own = club.withheld or {"name": club.name, "description": club.description}
    seasons = club.seasons.values_list("name", flat=True)
    names = club.members.exclude(state=Member.State.ERASED).values_list("name", flat=True)
    return "\n".join(filter(None, [own["name"], own["description"], *seasons, ", ".join(names)]))


def check_not_hidden(club: Club) -> None:
    if club.hidden:
        raise Forbidden(_("A moderator has hidden this club, so it takes no new text."))
