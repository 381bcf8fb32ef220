"""Nobody judges their own contest, as a moderator or as an organiser.

Where points are at stake the act is refused. Elsewhere it is shown to every entrant.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from games.matches import access
from games.matches.models import Match
from kagitoyna.core.errors import Forbidden
from tournaments import store
from tournaments.models import Act, Entrant, Table, Tournament

# A line in the standings is a stake even after leaving: it has results, and perhaps a match.
WITH_A_STAKE = Q(lot__isnull=False) | ~Q(state__in=(*Entrant.LEFT, Entrant.State.INVITED))
JUDGING = (Act.Kind.REMOVE, Act.Kind.READMIT, Act.Kind.CANCEL, Act.Kind.STOP_CLOCK, Act.Kind.RULE)
MOST_SHOWN = 20


def stakes_of(user: User) -> QuerySet[Entrant]:
    return Entrant.objects.filter(WITH_A_STAKE, Q(user=user) | Q(partner=user))


def is_entrant(user: User, tournament: Tournament) -> bool:
    return stakes_of(user).filter(tournament=tournament).exists()


def closed_to(user: User) -> QuerySet[Match]:
    """The matches that they played, and all those of their tournaments for points."""
    for_points = stakes_of(user).filter(tournament__rated=True).values("tournament")
    tables = Table.objects.filter(round__tournament__in=for_points, match__isnull=False)
    return Match.objects.filter(
        Q(pk__in=user.seats.values("match")) | Q(pk__in=tables.values("match"))
    )


def check_match(moderator: User, match: Match) -> None:
    if access.sat_at(match, moderator):
        raise Forbidden(_("You played in this match, so another moderator has to handle it."))
    if closed_to(moderator).filter(pk=match.pk).exists():
        raise _own_tournament()


def is_to_play(user: User, deal_set_id: int) -> bool:
    """Whether they are playing these deals while they are secret, or are drawn to."""
    secret = Q(deal_set=deal_set_id, deal_set__opened_at=None)
    drawn = Table.objects.filter(secret, match=None, seen_revision=0)
    drawn = drawn.filter(chairs__entrant__in=stakes_of(user))
    return Match.objects.filter(secret, seats__user=user, ended_at=None).exists() or drawn.exists()


def check_tournament(by: User, tournament: Tournament) -> None:
    if tournament.rated and is_entrant(by, tournament):
        raise _own_tournament()


def check_not_rivals(moderator: User, person: User) -> None:
    """A suspension forfeits the person's matches, whichever case it comes from."""
    running = moderator.seats.filter(match__rated=True, match__ended_at=None).values("match")
    entered = stakes_of(moderator).filter(tournament__rated=True)
    contests = entered.exclude(tournament__phase__in=Tournament.OVER).values("tournament")
    if person.seats.filter(match__in=running) or stakes_of(person).filter(tournament__in=contests):
        words = _("You are competing with %(name)s for points, so another moderator has to do it.")
        raise Forbidden(words % {"name": person.name})


def check_may_enter(user: User, tournament: Tournament) -> None:
    """Or an organiser could choose the field first, and enter afterwards."""
    if tournament.rated and tournament.acts.filter(by=user, kind=Act.Kind.REMOVE).exists():
        words = _("%(name)s has removed an entrant, and so cannot play for points here.")
        raise Forbidden(words % {"name": user.name})


def entered_at(user: User, match_id: int) -> Table | None:
    """The match's table, if it is in a tournament of theirs."""
    own = Table.objects.filter(round__tournament__in=stakes_of(user).values("tournament"))
    return own.filter(match_id=match_id).select_related("round").first()


def show_ruling(moderator: User, match_id: int) -> None:
    if table := entered_at(moderator, match_id):
        with store.changing(table.round.tournament_id) as tournament:
            Act.objects.create(tournament=tournament, by=moderator, kind=Act.Kind.RULE, table=table)
            text = gettext_noop("%(name)s, who plays in %(tournament)s, ruled on a match of it.")
            tell_entrants(tournament, moderator, text)


def tell_entrants(tournament: Tournament, by: User, text: str) -> None:
    """If `by` is one of them."""
    if is_entrant(by, tournament):
        others = tournament.entrants.filter(WITH_A_STAKE).exclude(user=by, partner=None)
        for entrant in others:
            store.tell(tournament, entrant, text, name=by.name)


def acts_of_entrants(tournament: Tournament) -> QuerySet[Act]:
    theirs = Q(user=OuterRef("by")) | Q(partner=OuterRef("by"))
    entered = Exists(tournament.entrants.filter(WITH_A_STAKE, theirs))
    acts = tournament.acts.filter(entered, kind__in=JUDGING)
    return acts.select_related("by", "entrant__user", "entrant__partner", "table")[:MOST_SHOWN]


def _own_tournament() -> Forbidden:
    return Forbidden(
        _("You are an entrant and points are at stake, so someone else on the staff has to do it.")
    )
