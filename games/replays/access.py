"""Whether a match's cards may be shown to this person, and if not, why."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.matches import access
from games.matches.models import Match
from kagitoyna.core.errors import Forbidden


def check_not_private(match: Match, user: User | None) -> None:
    if match.private and not (access.sat_at(match, user) or (user and user.is_staff)):
        raise Forbidden(_("This match is private: only its players can see it."))


def why_closed(match: Match) -> str:
    if match.ended_at is None:
        return _("This match is still being played. Its cards are shown when it ends.")
    if match.kind == Match.Kind.DAILY:
        return _("Everybody plays these deals today. They are shown when the day ends.")
    return _("Other tables share these deals. The cards are shown when the round closes.")


def check_may_replay(match: Match, user: User | None, *, with_secret: bool = False) -> None:
    if not (access.may_prove if with_secret else access.may_replay)(match, user):
        check_not_private(match, user)
        raise Forbidden(why_closed(match))
