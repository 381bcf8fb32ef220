"""A moderator takes what an organiser wrote off the site. The play goes on.

The name and the description move out of the columns that pages, exports and notices read. The log
cannot change, so pages take its words from `Act.shown_text`.
"""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from kagitoyna.core.errors import Forbidden
from tournaments import store
from tournaments.models import Tournament
from tournaments.running import impartiality

# Stored like any other name, and so not translated.
IN_ITS_PLACE = {"name": "Gizlenen turnuva", "description": "", "private": True}
MOST_ACTS_QUOTED = 10
MOST_NAMES_QUOTED = 100


def set_hidden(tournament_id: int, by: User, *, hidden: bool) -> None:
    with store.changing(tournament_id) as tournament:
        if tournament.hidden == hidden:
            return
        held = {field: getattr(tournament, field) for field in IN_ITS_PLACE}
        for field, value in (tournament.withheld or IN_ITS_PLACE).items():
            setattr(tournament, field, value)
        tournament.withheld = held if hidden else None
        store.poke_tables(store.tables_in_play(tournament))
        text = gettext_noop("%(name)s, who plays in %(tournament)s, ruled on its text.")
        impartiality.tell_entrants(tournament, by, text)


def text_of(tournament: Tournament) -> str:
    """For moderators: what the organiser wrote, hidden or not."""
    own = tournament.withheld or {"name": tournament.name, "description": tournament.description}
    acts = tournament.acts.exclude(text="")[:MOST_ACTS_QUOTED]
    lines = [own["name"], own["description"], *(act.text for act in acts)]
    names = tournament.persons.filter(erased=False).exclude(written="")[:MOST_NAMES_QUOTED]
    return "\n".join(filter(None, [*lines, ", ".join(person.written for person in names)]))


def check_not_hidden(tournament: Tournament) -> None:
    if tournament.hidden:
        raise Forbidden(_("A moderator has hidden this tournament, so it takes no new text."))
