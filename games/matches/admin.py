"""Nothing here reads `Match.live` or a secret, and the moves of deals in play are not listed."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import game_choices
from games.matches import access
from games.matches.models import LoggedMove, Match
from kagitoyna.core.admin import ReadOnlyAdmin, choice_filter, column, link_to, yes_no_filter

MOVERS = {
    LoggedMove.By.PLAYER.value: _("Player"),
    LoggedMove.By.BOT.value: _("Bot"),
    LoggedMove.By.TIMEOUT.value: _("Ran out of time"),
    LoggedMove.By.FORCED.value: _("Only move"),
    LoggedMove.By.CLAIM.value: _("The rest are mine"),
}


class TermsAdmin(ReadOnlyAdmin):
    """The columns that a room and a match share."""

    TERMS = ("game_name", "hand_count", "has_partners", "clock", "is_rated", "is_private")
    TERM_FILTERS = (
        choice_filter("game", _("Game"), game_choices()),
        yes_no_filter("rated", _("For points")),
        yes_no_filter("private", _("Private")),
    )

    short_code = column("code", _("Code"))
    game_name = column("game", _("Game"))
    hand_count = column("hands", _("Hands"))
    has_partners = column("in_pairs", _("Partners"), boolean=True)
    clock = column("turn_seconds", _("Seconds a turn"))
    is_rated = column("rated", _("For points"), boolean=True)
    is_private = column("private", _("Private"), boolean=True)


@admin.register(Match)
class MatchAdmin(TermsAdmin):
    list_display = ("short_code", "game_name", "players", "state", "origin", "is_rated", "started")
    list_filter = (
        choice_filter("status", pgettext_lazy("case", "State"), Match.Status.choices),
        choice_filter("kind", _("Kind"), Match.Kind.choices),
        *TermsAdmin.TERM_FILTERS,
    )
    search_fields = ("code", "seats__name")
    search_help_text = _("A player's name or a code.")
    id_lookups = ("seats__user",)
    fields = ("state", "origin", *TermsAdmin.TERMS, "started", "ended", "commitment")
    change_form_template = "admin/matches/match.html"

    state = column("status", pgettext_lazy("case", "State"))
    origin = column("kind", _("Kind"))
    started = column("started_at", pgettext_lazy("time", "Started"))
    ended = column("ended_at", pgettext_lazy("time", "Ended"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).defer("live").prefetch_related("seats")

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        return ", ".join(map(str, match.seats.all()))

    @admin.display(description=_("Commitment"))
    def commitment(self, match: Match) -> str:
        return match.deal_set.commitment


@admin.register(LoggedMove)
class LoggedMoveAdmin(ReadOnlyAdmin):
    list_display = ("when", "in_match", "in_deal", "seat_number", "what", "mover", "thought")
    list_filter = (choice_filter("by", _("Made by"), MOVERS.items()),)
    search_fields = ("match__code",)
    id_lookups = ("match",)
    ordering = ("-match_id", "number")
    list_per_page = 200

    when = column("at", _("Time"))
    thought = column("think_ms", _("Think time (ms)"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[LoggedMove]:
        moves = super().get_queryset(request).filter(access.revealed())
        return moves.select_related("match").defer("match__live")

    @admin.display(description=_("match"))
    def in_match(self, logged: LoggedMove) -> str:
        return link_to(logged.match)

    @admin.display(description=pgettext_lazy("moment", "Deal"))
    def in_deal(self, logged: LoggedMove) -> int:
        return logged.deal + 1

    @admin.display(description=_("Seat"))
    def seat_number(self, logged: LoggedMove) -> int:
        return logged.seat + 1

    @admin.display(description=pgettext_lazy("moment", "Move"))
    def what(self, logged: LoggedMove) -> str:
        return json.dumps(logged.move)

    @admin.display(description=_("Made by"))
    def mover(self, logged: LoggedMove) -> Any:
        return MOVERS.get(logged.by, logged.by)
