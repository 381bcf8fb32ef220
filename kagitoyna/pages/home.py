"""The home page, and what a member has on it."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import User
from clubs.models import Club
from games.rooms import crowd
from tournaments.models import Entrant, Tournament

MOST_CLUBS = 3
# A night with real cards is over by then, whether or not its organiser has said so.
STILL_COMING = timedelta(hours=12)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"crowd": crowd.current()}
    if isinstance(user := request.user, User):
        clubs = Club.objects.filter(
            pk__in=user.memberships.present().values("club"), closed_at=None
        )
        context |= {
            "ratings": user.ratings.filter(matches__gt=0).order_by("-matches"),
            "clubs": clubs.order_by("pk")[:MOST_CLUBS],
            "event": _next_event(user),
        }
    return render(request, "pages/home.html", context)


def _next_event(user: User) -> Tournament | None:
    """One that they have entered or that a club of theirs holds, or else any that is public."""
    coming = Tournament.objects.exclude(phase__in=Tournament.OVER).order_by("starts_at")
    coming = coming.filter(starts_at__gt=timezone.now() - STILL_COMING)
    entries = Entrant.objects.filter(Q(user=user) | Q(partner=user)).exclude(state__in=Entrant.LEFT)
    own = Q(pk__in=entries.values("tournament"))
    own |= Q(club_event__club__in=user.memberships.present().values("club"))
    open_to_all = Q(private=False, real_cards=False, phase__in=Tournament.UPCOMING)
    return coming.filter(own).first() or coming.filter(open_to_all).first()
