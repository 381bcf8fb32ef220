"""A player calls the organiser to a table, and the organiser can stop its clock."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from accounts.notices import notify
from games.matches import control
from kagitoyna.core.errors import Refused
from kagitoyna.core.limits import Limit
from tournaments import store
from tournaments.models import Act, Call, Table, Tournament
from tournaments.running import impartiality, organising

CALLS = Limit("organiser-calls", 5, 600)


def call_organiser(tournament_id: int, user: User) -> None:
    """A table has one open call, whoever made it."""
    with store.changing(tournament_id) as tournament:
        table = store.tables_in_play(tournament).filter(match__seats__user=user).first()
        if table is None:
            raise Refused(_("You are not playing at a table of this tournament."))
        if table.calls.filter(answered=False).exists():
            return
        CALLS.spend(user.pk)
        Call.objects.create(table=table, user=user)
        notify(
            tournament.organiser_id,
            gettext_noop("%(name)s calls you to table %(table)s of %(tournament)s."),
            reverse("tournaments:desk", args=[tournament.code]),
            name=user.name,
            table=table.number,
            tournament=tournament.name,
        )
        _poke(table)


def stop_clock(tournament_id: int, by: User, table_id: int) -> None:
    """The turn clock only. The round's time runs on, so that no table holds up the rest."""
    with organising.acting(tournament_id, by) as tournament:
        table = _table_to_mind(tournament, by, table_id)
        if not table.held:
            table.held = True
            table.save(update_fields=["held"])
            control.stop_clock(table.match_id or 0)
            organising.log(tournament, by, Act.Kind.STOP_CLOCK, table=table)
            _poke(table)


def start_clock(tournament_id: int, by: User, table_id: int) -> None:
    """This also closes the table's call. In a pause, the clock waits for the resumption."""
    with organising.acting(tournament_id, by) as tournament:
        table = _table_to_mind(tournament, by, table_id)
        if table.held:
            table.held = False
            table.save(update_fields=["held"])
            if not tournament.paused_at:
                control.start_clock(table.match_id or 0)
            table.calls.update(answered=True)
            organising.log(tournament, by, Act.Kind.START_CLOCK, table=table)
            _poke(table)


def close_call(tournament_id: int, by: User, table_id: int) -> None:
    with organising.acting(tournament_id, by) as tournament:
        table = store.tables_of(tournament).filter(pk=table_id).first()
        if table and table.calls.filter(answered=False).update(answered=True):
            organising.log(tournament, by, Act.Kind.ANSWER, table=table)
            _poke(table)


def _table_to_mind(tournament: Tournament, by: User, table_id: int) -> Table:
    table = store.tables_in_play(tournament).filter(pk=table_id).first()
    if table is None:
        raise Refused(_("That table is not being played."))
    if by.seats.filter(match=table.match_id).exists():
        impartiality.check_tournament(by, tournament)
    return table


def _poke(table: Table) -> None:
    store.poke_tables(Table.objects.filter(pk=table.pk))
