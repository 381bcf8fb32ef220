"""The drawn round's chairs, byes and score pads. Callers hold the tournament's lock."""

from collections.abc import Iterable

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from games.scorepads import pads
from games.scorepads.models import Pad
from kagitoyna.core import push
from tournaments import store
from tournaments.models import Bye, Chair, Entrant, Round, Schedule, Table, Tournament, playing_in
from tournaments.running import draw


def draw_round(tournament: Tournament) -> bool:
    """Says whether enough entrants were left for one."""
    prepared = draw.prepare(tournament)
    if prepared.tables:
        draw.save(tournament, prepared, None)
        _give_pads(tournament, store.current_tables(tournament))
    tournament.phase = Tournament.Phase.SEATING if prepared.tables else Tournament.Phase.BREAK
    return bool(prepared.tables)


def undraw(tournament: Tournament) -> None:
    """Take back a round that has not started. The links on its slips stop working."""
    tables = store.current_tables(tournament)
    pad_ids = list(tables.values_list("pad", flat=True))
    for pad in Pad.objects.filter(pk__in=pad_ids).only("code"):
        push.poke(pad.group, "pad")
    current_round(tournament).delete()
    Pad.objects.filter(pk__in=pad_ids).delete()
    Schedule.objects.filter(tournament=tournament).delete()
    tournament.round_number -= 1
    tournament.redraws += 1
    tournament.phase = Tournament.Phase.BREAK


def follow_field(tournament: Tournament) -> None:
    """After people have come or gone, mend a round that has not started, moving nobody else.

    A knockout's tables follow from its seeds, so they are drawn again.
    """
    if not tournament.real_cards or tournament.phase != Tournament.Phase.SEATING:
        return
    round_ = current_round(tournament)
    present = tournament.entrants.filter(state=Entrant.State.ENTERED).exclude(lot=None)
    gone = [rows.exclude(entrant__in=present) for rows in (round_.chairs.all(), round_.byes.all())]
    new = present.exclude(chairs__round=round_).exclude(byes__round=round_).order_by("lot")
    if round_.knockout:
        if any(rows.exists() for rows in gone) or (round_.number == 1 and new.exists()):
            undraw(tournament)
            draw_round(tournament)
        return
    touched = set(round_.chairs.exclude(entrant__in=present).values_list("table", flat=True))
    for rows in gone:
        rows.delete()
    Bye.objects.bulk_create(Bye(round=round_, entrant=each, seed=each.lot or 0) for each in new)
    touched |= _seat_byes(tournament, round_)
    tables = store.current_tables(tournament)
    if tables.filter(chairs=None).exists():
        undraw(tournament)
        draw_round(tournament)
    else:
        _give_pads(tournament, tables.filter(pad=None))
        reseat(tournament, tables.filter(pk__in=touched))


def current_round(tournament: Tournament) -> Round:
    return tournament.drawn_rounds.get(number=tournament.round_number)


def reseat(tournament: Tournament, tables: QuerySet[Table]) -> None:
    """Write on these tables' pads who sits there now."""
    for table in _with_people(tables.exclude(pad=None)):
        pads.reseat(table.pad_id or 0, _names_by_seat(tournament, table))


def _seat_byes(tournament: Tournament, round_: Round) -> set[int]:
    """In the empty chairs, and then at new tables. Returns the tables that were there before."""
    # The last to get a bye is the first to lose it: a latecomer, or the least due for one.
    waiting, size = list(round_.byes.order_by("-pk")), tournament.table_size
    tables = list(round_.tables.all())
    taken = set(round_.chairs.values_list("table", "side"))
    free = [(t, side) for t in tables for side in range(size) if (t.pk, side) not in taken]
    touched = {table.pk for table, _side in free[: len(waiting)]}
    more = range(len(tables) + 1, len(tables) + 1 + max(0, len(waiting) - len(free)) // size)
    for table in Table.objects.bulk_create(Table(round=round_, number=number) for number in more):
        free += [(table, side) for side in range(size)]
    Chair.objects.bulk_create(
        Chair(round=round_, table=table, side=side, entrant_id=bye.entrant_id, seed=bye.seed)
        for bye, (table, side) in zip(waiting, free, strict=False)
    )
    Bye.objects.filter(pk__in=[bye.pk for bye in waiting[: len(free)]]).delete()
    return touched


def _give_pads(tournament: Tournament, tables: QuerySet[Table]) -> None:
    """The title leaves out the tournament's name, which a moderator may have to hide."""
    listed, options = list(_with_people(tables)), tournament.options
    title, back = _("Round %(round)d · Table %(table)d"), tournament.get_absolute_url()
    made = Pad.objects.bulk_create(
        pads.build(
            tournament.game,
            options,
            _names_by_seat(tournament, table),
            title=title % {"round": table.round.number, "table": table.number},
            managed=True,
            back=back,
        )
        for table in listed
    )
    for table, pad in zip(listed, made, strict=True):
        table.pad = pad
    Table.objects.bulk_update(listed, ["pad"], batch_size=300)


def _with_people(tables: QuerySet[Table]) -> Iterable[Table]:
    chairs = Prefetch("chairs", Chair.objects.select_related("entrant"))
    return tables.select_related("round").prefetch_related(chairs, "chairs__entrant__persons__user")


def _names_by_seat(tournament: Tournament, table: Table) -> list[str]:
    names = [tournament.filler_name] * tournament.rules.seats
    for chair in table.chairs.all():
        playing = playing_in(table.round.number, chair.entrant.persons.all())
        for seat, person in zip(tournament.sides[chair.side], playing, strict=False):
            names[seat] = person.name
    return names
