"""Today's activity and the open cases, for the admin's first page. Every count uses an index."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import template
from django.contrib import admin
from django.db.models import Count, Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.disputes.models import Case
from games.matches.models import Match, Seat
from games.rooms.models import Room
from tournaments.models import Tournament

MOST_CASES = 5

register = template.Library()


class Figure(NamedTuple):
    label: str
    number: int
    url: str = ""


@register.inclusion_tag("admin/_today.html")
def today(request: HttpRequest) -> dict[str, Any]:
    context: dict[str, Any] = {"figures": list(_figures(request))}
    queue = admin.site.get_model_admin(Case)
    if queue.has_view_permission(request):
        # The queue's own rows and order, which leave out the viewer's own matches.
        unsettled = [state for state in Case.State if state not in Case.SETTLED]
        cases = queue.get_queryset(request).filter(state__in=unsettled).prefetch_related(None)
        context |= {"sees_cases": True, "open": cases.count(), "cases": cases[:MOST_CASES]}
    return context


def _figures(request: HttpRequest) -> Iterator[Figure]:
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    if url := _list_of(Match, request):
        playing = Match.objects.filter(ended_at=None, status=Match.Status.RUNNING)
        finished = Match.objects.filter(ended_at__gte=midnight, status=Match.Status.FINISHED)
        yield Figure(_("Matches in play"), playing.count(), f"{url}?status=running")
        yield Figure(_("Matches finished today"), finished.count(), f"{url}?status=finished")
        seats = Seat.objects.filter(match__in=playing.values("pk").union(finished.values("pk")))
        yield Figure(_("Players today"), seats.aggregate(n=Count("user", distinct=True))["n"])
    if url := _list_of(Room, request):
        yield Figure(_("Waiting rooms"), Room.objects.filter(closed_at=None).count(), url)
    if url := _list_of(Tournament, request):
        running = Tournament.objects.filter(phase__in=Tournament.RUNNING)
        yield Figure(_("Running tournaments"), running.count(), url)
    if url := _list_of(User, request):
        new = User.objects.filter(date_joined__gte=midnight).aggregate(
            accounts=Count("pk", filter=Q(is_guest=False)),
            guests=Count("pk", filter=Q(is_guest=True)),
        )
        yield Figure(_("New accounts today"), new["accounts"], url)
        yield Figure(_("New guests today"), new["guests"])


def _list_of(model: Any, request: HttpRequest) -> str:
    """Empty for someone who may not see that list."""
    if not admin.site.get_model_admin(model).has_view_permission(request):
        return ""
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
