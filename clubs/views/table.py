"""The club's own table."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.views import form_page
from clubs import founding, table, tally
from clubs.models import Club
from clubs.views.common import Visit, for_anyone, for_helpers, for_readers, saved
from games.rooms import options
from games.rooms.forms import RoomForm, SeatForm
from games.rooms.views.visitors import changing_tables, count_new_table, named_player
from games.rules import GAMES

SHOWN_PLAYERS = 100
SHOWN_MATCHES = 10
PERIODS = {
    "today": pgettext_lazy("tally", "Today"),
    "month": pgettext_lazy("tally", "This month"),
    "all": pgettext_lazy("tally", "All time"),
}
# An evening runs past midnight.
DAY_BEGINS = timedelta(hours=6)


@require_safe
@for_readers
def page(visit: Visit) -> HttpResponse:
    if visit.member:
        table.note_presence(visit.member)
    if "HX-Request" in visit.request.headers:
        return visit.render("_there_live", **people_there(visit))
    return visit.render("table", **people_there(visit), **_tally(visit))


@require_POST
@for_anyone
def sit(visit: Visit) -> HttpResponse:
    request, club = visit.request, visit.club
    table.check_may_sit(club, visit.player)
    player = named_player(request, SeatForm(request.POST).checked()["name"], rated=club.rated)
    count_new_table(request, player)
    with changing_tables(request, player):
        return redirect(table.sit(club.pk, player))


@form_page
@for_helpers
def house_rules(visit: Visit) -> HttpResponse:
    club = visit.club
    own = {name: getattr(club.options, name) for name in club.rules.option_names}
    form = RoomForm(visit.posted, initial=club.terms() | own)

    def save() -> str:
        founding.set_house_rules(club.pk, visit.account, **form.terms())
        return reverse("clubs:table", args=[club.code])

    starting = {
        name: options.as_form_data(
            rules, club.options if name == club.game else rules.options_type()
        )
        for name, rules in GAMES.items()
    }
    context = {"form": form, "starting": json.dumps(starting)}
    return saved(form, save) or visit.render("house_rules", **context)


def people_there(visit: Visit) -> dict[str, Any]:
    """Under the names that the club knows them by."""
    club = visit.club
    rooms, matches = list(table.waiting_rooms(club)), list(table.matches_in_play(club))
    places: list[Any] = [*rooms, *matches]
    seated = {seat.user_id for place in places for seat in place.seats.all() if seat.user_id}
    known_as = dict(club.members.named().filter(user__in=seated).values_list("user", "name"))
    viewer = visit.player.pk if visit.player else 0

    def at(place: Any) -> dict[str, Any]:
        seats = place.seats.all()
        people = [(known_as.get(s.user_id) or str(s), s) for s in seats if s.user_id]
        is_own = any(seat.user_id == viewer for seat in seats)
        free = range(place.rules.seats - len(seats))
        return {"place": place, "people": people, "is_own": is_own, "free": free}

    return {
        "rooms": [at(room) for room in rooms],
        "matches": [at(match) for match in matches],
        "looking_on": table.looking_on(club).exclude(user__in=seated),
        "may_sit": table.may_sit(club, visit.player, visit.member),
    }


def _tally(visit: Visit) -> dict[str, Any]:
    club, query = visit.club, visit.request.GET
    games = tally.games_played(club)
    game = next((one for one in (query.get("game"), club.game, *games) if one in games), club.game)
    since = _beginnings(club)
    period = query.get("period", "") if query.get("period") in since else "all"
    counted = tally.of(club, game, since[period])
    by_key = {player.key: player for player in counted.players}
    wanted = (query.get("of"), str(visit.player.pk if visit.player else ""), *by_key)
    chosen = next((by_key[key] for key in wanted if key in by_key), None)
    records = counted.records_of(chosen)[:SHOWN_PLAYERS] if chosen else []
    return {
        "games": [GAMES[name] for name in games],
        "game": game,
        "period": period,
        "periods": PERIODS.items(),
        "players": counted.players[:SHOWN_PLAYERS],
        "chosen": chosen,
        "records": records,
        "has_partners": any(record.partners for _other, record in records),
        "latest": counted.matches[:SHOWN_MATCHES],
    }


def _beginnings(club: Club) -> dict[str, datetime | None]:
    day = timezone.now().astimezone(club.tzinfo) - DAY_BEGINS
    today = day.replace(hour=0, minute=0, second=0, microsecond=0) + DAY_BEGINS
    return {"today": today, "month": today.replace(day=1), "all": None}
