"""The list of clubs, a club's front page, and its owner's pages."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.names import alike
from accounts.players import player_of
from accounts.views import form_page
from clubs import access, events, founding
from clubs.models import Club, Member
from clubs.seasons import standings
from clubs.views import forms, table
from clubs.views.common import Visit, for_anyone, for_helpers, saved
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit
from tournaments.views.common import account_of

NEW_CLUBS = Limit("clubs", 5, 3600)
CLUBS_A_PAGE = 24
SHOWN_EVENTS = 3
SHOWN_LINES = 5


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    size = Count("members", filter=Q(members__state=Member.State.PRESENT))
    clubs = Club.objects.filter(closed_at=None).annotate(size=size)
    own = clubs.filter(pk__in=player.memberships.present().values("club")) if player else []
    # The largest by accounts, since a list of names can be made up.
    accounts = Count("members__user", filter=Q(members__state=Member.State.PRESENT))
    listed = clubs.filter(seen_by=Club.SeenBy.ALL).alias(accounts=accounts)
    pages = Paginator(listed.order_by("-accounts", "pk"), CLUBS_A_PAGE)
    context = {"own": own, "page_obj": pages.get_page(request.GET.get("page"))}
    return render(request, "clubs/list.html", context)


@form_page
@login_required
def found(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = forms.FoundingForm(request.POST if request.method == "POST" else None)

    @transaction.atomic
    def save() -> Club:
        club = founding.found(user, **form.cleaned_data)
        NEW_CLUBS.spend(user.pk)
        return club

    return saved(form, save) or render(request, "clubs/found.html", {"form": form})


@require_safe
@for_anyone
def front(visit: Visit) -> HttpResponse:
    club, player = visit.club, visit.player
    application = club.applications.filter(user=player).first() if player else None
    is_former = bool(player and not visit.member and club.members.named().filter(user=player))
    if not visit.sees:
        return visit.render("club", application=application, is_former=is_former)
    season = club.seasons.first()
    season_table = standings.table_of(season) if season else None
    return visit.render(
        "club",
        application=application,
        is_former=is_former,
        size=club.members.present().count(),
        unclaimed=club.members.present().filter(user=None).order_by("name_key"),
        coming=events.coming(club)[:SHOWN_EVENTS],
        table=season_table,
        lines=season_table.lines[:SHOWN_LINES] if season_table else [],
        **table.people_there(visit),
    )


@form_page
@for_helpers
def edit(visit: Visit) -> HttpResponse:
    club = visit.club
    access.check_owner(club, visit.player)
    initial = {name: getattr(club, name) for name in forms.ClubForm.base_fields}
    form = forms.ClubForm(visit.posted, initial=initial)

    def save() -> Club:
        founding.edit(club.pk, visit.account, **form.cleaned_data)
        return club

    return saved(form, save) or visit.render("edit", form=form)


@form_page
@for_helpers
def close(visit: Visit) -> HttpResponse:
    access.check_owner(visit.club, visit.player)
    form = forms.ClosingForm(visit.posted)

    def save() -> str:
        if not alike(form.cleaned_data["name"], visit.club.name):
            raise Refused(_("That is not the club's name. Nothing was changed."))
        founding.close(visit.club.pk, visit.account)
        messages.success(visit.request, _("The club is closed."))
        return "clubs:list"

    return saved(form, save) or visit.render("close", form=form)
