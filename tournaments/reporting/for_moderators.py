"""What the moderators' pages need to know about a match that is part of a tournament."""

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.models import Table, Tournament


def in_running_tournament(match: str = "") -> Q:
    """A filter for matches, or for rows whose way to their match is `match`."""
    path = f"{match}__" if match else ""
    return Q(**{f"{path}tournament_table__round__tournament__phase__in": Tournament.RUNNING})


def table_of(match_id: int) -> Table | None:
    return Table.objects.filter(match_id=match_id).select_related("round__tournament").first()


def effect_of_revision(match_id: int) -> str:
    """What a changed result of this match will and will not change; empty outside tournaments."""
    table = table_of(match_id)
    if table is None:
        return ""
    played, tournament = table.round, table.round.tournament
    later = tournament.drawn_rounds.filter(number__gt=played.number)
    sentences = [_("The standings of %(tournament)s will follow.") % {"tournament": tournament}]
    if played.duplicate:
        sentences.append(_("The other tables keep their matchpoints and their points."))
    if later.filter(knockout=True).exists():
        sentences.append(
            _(
                "A later knockout round has already started, so who went on, its tables and its "
                "results will not change. Only the order among those who went equally far can."
            )
        )
    elif later.exists():
        sentences.append(_("The rounds already drawn keep their tables."))
    if tournament.running and not later.filter(knockout=True).exists():
        sentences.append(_("Rounds not yet drawn, and who goes on, will use the new result."))
    if tournament.phase == Tournament.Phase.FINISHED:
        sentences.append(_("The podium and the trophies follow the standings."))
    return " ".join(sentences)
