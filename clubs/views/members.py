"""Joining and leaving, the list, and what helpers do to it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from accounts.views import form_page
from clubs import founding, joining, members
from clubs.models import Member
from clubs.views import forms
from clubs.views.common import Visit, for_accounts, for_helpers, for_readers
from games.rooms.forms import CheckedForm
from kagitoyna.core.bad_input import takes_a_file
from kagitoyna.core.limits import Limit
from kagitoyna.core.text import alphabetical
from kagitoyna.rosters.names import same_key
from kagitoyna.rosters.page import take_list
from tournaments.reporting import listings
from tournaments.views.common import search_of

JOINS = Limit("club-joins", 20, 3600)
MEMBERS_A_PAGE = 60
SHOWN_APPLICATIONS = 10

ACTIONS: dict[str, tuple[Callable[..., None], type[CheckedForm]]] = {
    "approve": (joining.approve, forms.ApprovalForm),
    "decline": (joining.decline, forms.ApplicationForm),
    "rename": (members.rename, forms.RenamingForm),
    "remove": (members.remove, forms.MemberForm),
    "bring-back": (members.bring_back, forms.MemberForm),
    "erase": (members.erase, forms.MemberForm),
    "promote": (partial(members.set_helper, helper=True), forms.MemberForm),
    "demote": (partial(members.set_helper, helper=False), forms.MemberForm),
    "hand-over": (founding.hand_over, forms.MemberForm),
}


@require_POST
@for_accounts
def join(visit: Visit) -> HttpResponse:
    name = forms.NameForm(visit.posted).checked()["name"]
    JOINS.spend(visit.account.pk)
    if joining.join(visit.club.pk, visit.account, name):
        messages.success(visit.request, _("You are a member of this club."))
    return visit.back_to("club")


@require_POST
@for_accounts
def leave(visit: Visit) -> HttpResponse:
    if (what := visit.posted.get("what")) == "request":
        joining.withdraw(visit.club.pk, visit.account)
    else:
        members.leave(visit.club.pk, visit.account, erasing=what == "name")
    return visit.back_to("club")


@require_safe
@for_readers
def listing(visit: Visit) -> HttpResponse:
    club, query = visit.club, visit.request.GET
    everyone = list(club.members.named().select_related("user"))
    everyone.sort(
        key=lambda one: (one.user_id != club.owner_id, not one.helper, alphabetical(one.name))
    )
    present = [member for member in everyone if member.is_present]
    former = [member for member in everyone if visit.helps and not member.is_present]
    shown = former if former and query.get("tab") == "former" else present
    search = search_of(visit.request)
    unclaimed = [member for member in everyone if member.user_id is None]
    by_key = {member.name_key: member for member in unclaimed}
    waiting = club.applications.select_related("user")[:SHOWN_APPLICATIONS] if visit.helps else []
    return visit.render(
        "members",
        page_obj=Paginator(listings.named(shown, search), MEMBERS_A_PAGE).get_page(
            query.get("page")
        ),
        search=search,
        size=len(present),
        former=len(former),
        shows_former=shown is former,
        unclaimed=unclaimed,
        applications=[(each, by_key.get(same_key(each.name))) for each in waiting],
    )


@takes_a_file
@form_page
@for_helpers
def take_names(visit: Visit) -> HttpResponse:
    club = visit.club

    def save(entries: list[tuple[str, ...]]) -> HttpResponse:
        count = members.add(club.pk, visit.account, [name for (name,) in entries])
        words = ngettext("%(count)d member was added.", "%(count)d members were added.", count)
        messages.success(visit.request, words % {"count": count})
        return visit.back_to("members")

    return take_list(
        visit.request,
        title=_("Add members to %(club)s") % {"club": club.name},
        back=reverse("clubs:members", args=[club.code]),
        pairs=False,
        present=members.names_in_use(club),
        room=members.room_for(club),
        save=save,
    )


@require_safe
@for_helpers
def member_page(visit: Visit, member_id: int) -> HttpResponse:
    member: Member = get_object_or_404(visit.club.members.named(), pk=member_id)
    return visit.render("member", member=member)


@require_POST
@for_helpers
def act(visit: Visit, action: str) -> HttpResponse:
    do, form = ACTIONS[action]
    do(visit.club.pk, visit.account, **form(visit.posted).checked())
    messages.success(visit.request, _("The list is updated."))
    return visit.back_to("members")
