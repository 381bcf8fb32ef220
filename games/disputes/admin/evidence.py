"""What the page of a case shows."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import FormerName, Sanction, User
from games.disputes import checks, networks, signs, timeline
from games.disputes.conduct.effects import AGAINST_THE_PERSON
from games.disputes.conduct.subjects import words_of
from games.disputes.models import Case, Report, Ruling, WalkOut
from games.matches import access, store
from games.matches.models import Forfeit, Match, Seat
from games.matches.settlement import attendance, results
from games.rooms.teams import teams_of
from tournaments.reporting.for_moderators import table_of


def evidence_for(case: Case, moderator: User) -> dict[str, Any]:
    match = case.disputed_match
    reports = list(case.reports.select_related("seat").prefetch_related("concerns"))
    timings = timeline.timings_of(match)
    seats = list(match.seats.select_related("user"))
    cards_open = access.may_replay(match, moderator)
    disputed = next((report for report in reversed(reports) if report.deal is not None), None)
    return {
        "match": match,
        "seats": seats,
        "teams": teams_of(match, seats),
        "tournament": table.round.tournament if (table := table_of(match.pk)) else None,
        "story": _story(case, reports),
        "deal": disputed.deal if disputed else None,
        "move": disputed.move if disputed else None,
        "cards_open": cards_open,
        "checks": checks.check_match(match.pk) if cards_open else [],
        "official": results.official(match.pk),
        **_sheet(match, moderator),
        "conduct": timeline.conduct_of(match, timings),
        "entries": timeline.entries_of(match, timings),
        "long_think": timeline.LONG_THINK_SECONDS,
        "pairs": signs.pairs_of(match),
        "look_back_days": signs.LOOK_BACK_DAYS,
        "network_days": networks.KEPT_DAYS,
        "pasts": [_past(seat) for seat in seats if seat.user_id],
        "acts": case.acts.select_related("moderator", "seat").order_by("pk"),
    }


def conduct_evidence_for(case: Case) -> dict[str, Any]:
    theirs = Q(case__person=case.person) | Q(seat__user=case.person)
    past = Ruling.objects.filter(theirs, reversal=None, kind__in=AGAINST_THE_PERSON)
    return {
        "words": words_of(case.subject),
        "former_names": FormerName.objects.filter(user=case.person).order_by("id"),
        "story": _story(case, list(case.reports.select_related("by"))),
        "past": past.exclude(case=case).select_related("seat", "case__person"),
        "acts": case.acts.select_related("moderator").order_by("pk"),
    }


def _story(case: Case, reports: list[Report]) -> list[dict[str, Any]]:
    rows: dict[str, Any] = {
        "report": reports,
        "question": case.questions.select_related("seat"),
        "ruling": case.rulings.select_related("seat", "moderator", "reversal"),
        "appeal": case.appeals.select_related("seat"),
    }
    steps = [{name: row, "at": row.at} for name, found in rows.items() for row in found]
    return sorted(steps, key=lambda step: step["at"])


def _sheet(match: Match, moderator: User) -> dict[str, Any]:
    # The scores of a duplicate table tell something of the cards at the others.
    if not access.may_watch(match, moderator):
        return {"no_sheet": _("The yazboz opens when the round closes.")}
    try:
        live = store.live_of(match)
    except ValueError:
        return {"no_sheet": _("The stored state of the table cannot be read.")}
    reasons = [dict(Forfeit.choices).get(reason, "") for reason in attendance.forfeits(live)]
    played = live.rules.result(live.state)
    return {"played": played, "forfeits": reasons, "any_forfeit": any(reasons)}


def _past(seat: Seat) -> dict[str, Any]:
    """What other matches say about a player."""
    theirs = Q(seat__user=seat.user_id) | Q(case__person=seat.user_id)
    rulings = Ruling.objects.filter(theirs, reversal=None).exclude(seat=seat)
    cases = Case.objects.filter(reports__concerns__user=seat.user_id).exclude(match=seat.match_id)
    return {
        "seat": seat,
        "reported": cases.distinct().count(),
        "warnings": rulings.filter(kind=Ruling.Kind.WARN).count(),
        "sanctions": Sanction.objects.filter(user=seat.user_id, lifted_at=None).count(),
        "walk_outs": WalkOut.objects.filter(seat__user=seat.user_id, forgiven=False).count(),
    }
