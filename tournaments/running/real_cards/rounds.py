"""Drawing, starting and closing rounds, and changing who sits where."""

from collections.abc import Sequence
from random import Random

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from kagitoyna.core.errors import Refused
from tournaments import store
from tournaments.engine.valid_settings import MOST_ROUNDS
from tournaments.models import Act, Bye, Chair, Entrant, Round, Schedule, Tournament
from tournaments.reporting import report
from tournaments.running import entries, organising, progress
from tournaments.running.draw import LEAST_ENTRANTS
from tournaments.running.real_cards import desk, seating

Kind, Phase = Act.Kind, Tournament.Phase
# An entrant's id, or the table's number and the side of an empty chair.
Place = int | tuple[int, int]


def draw(tournament_id: int, by: User, number: int, fill_ins: bool | None = None) -> None:
    """`number` is the round that the page offered, so that two desks draw it once."""
    with desk.acting(tournament_id, by) as tournament:
        if number <= tournament.round_number:
            return
        if tournament.phase in (Phase.SEATING, Phase.PLAYING) or number != tournament.next_round:
            raise Refused(_("The round before it is not over."))
        if tournament.upcoming:
            if entries.ready(tournament).count() < LEAST_ENTRANTS:
                raise Refused(_("At least two entrants must check in first."))
            entries.close_check_in(tournament)
            tournament.entrants.filter(state=Entrant.State.INVITED).delete()
        _draw(tournament, fill_ins)
        organising.log(tournament, by, Kind.DRAW, round_number=number)


def draw_again(tournament_id: int, by: User, redraws: int, fill_ins: bool | None = None) -> None:
    """`redraws` is the count that the page saw."""
    with desk.acting(tournament_id, by) as tournament:
        _check_not_started(tournament)
        if redraws != tournament.redraws:
            raise Refused(_("The tables have just been drawn again. Look at them first."))
        seating.undraw(tournament)
        if not tournament.round_number:
            _draw_lots_again(tournament)
        _draw(tournament, fill_ins)
        organising.log(tournament, by, Kind.REDRAW, round_number=tournament.round_number)


def take_back(tournament_id: int, by: User) -> None:
    """Before the first round, that opens the list and the settings again."""
    with desk.acting(tournament_id, by) as tournament:
        _check_not_started(tournament)
        organising.log(tournament, by, Kind.UNDRAW, round_number=tournament.round_number)
        seating.undraw(tournament)
        if not tournament.round_number:
            tournament.phase = Phase.OPEN
            tournament.entrants.update(lot=None)
            absent = tournament.entrants.filter(state=Entrant.State.MISSED)
            absent.update(state=Entrant.State.ENTERED)


def start(tournament_id: int, by: User, number: int) -> None:
    with desk.acting(tournament_id, by) as tournament:
        if number == tournament.round_number and tournament.phase == Phase.SEATING:
            begin(tournament, by)
        elif number > tournament.round_number:
            raise Refused(_("Draw the round first."))


def begin(tournament: Tournament, by: User) -> None:
    store.begin_phase(tournament, Phase.PLAYING, timezone.now(), tournament.round_minutes * 60)
    organising.log(tournament, by, Kind.BEGIN, round_number=tournament.round_number)


def close_if_complete(tournament: Tournament) -> None:
    still_out = store.current_tables(tournament).filter(seen_revision=0)
    if tournament.phase != Phase.PLAYING or still_out.exists():
        return
    tournament.drawn_rounds.filter(number=tournament.round_number).update(closed=True)
    tournament.phase, tournament.due_at, tournament.paused_at = Phase.BREAK, None, None
    if progress.is_last(tournament, report.build(tournament).rounds[-1]):
        progress.finish(tournament, timezone.now())


def finish(tournament_id: int, by: User) -> None:
    """End early, as the standings are. A round that is drawn and not started is dropped."""
    with desk.acting(tournament_id, by) as tournament:
        if tournament.phase == Phase.PLAYING:
            raise Refused(_("Some tables are still out. Give each a result, or void it, first."))
        if tournament.phase == Phase.SEATING:
            seating.undraw(tournament)
        if not tournament.round_number:
            raise Refused(_("No round has been played. Cancel the tournament instead."))
        progress.finish(tournament, timezone.now())
        organising.log(tournament, by, Kind.FINISH)


def set_rounds(tournament_id: int, by: User, rounds: int) -> None:
    """Of a Swiss or a Lig, before its last round has closed."""
    with desk.acting(tournament_id, by) as tournament:
        if tournament.in_knockout or not tournament.rounds:
            raise Refused(_("The number of entrants decides a knockout's rounds."))
        least = max(1, tournament.round_number)
        if not least <= rounds <= MOST_ROUNDS:
            words = _("Choose a number from %(least)d to %(most)d.")
            raise Refused(words % {"least": least, "most": MOST_ROUNDS})
        if rounds != tournament.rounds:
            tournament.rounds = rounds
            Schedule.objects.filter(tournament=tournament).delete()
            organising.log(tournament, by, Kind.EDIT)
            is_played = tournament.phase == Phase.BREAK and tournament.round_number == rounds
            if is_played and not tournament.cut:
                progress.finish(tournament, timezone.now())


def swap(tournament_id: int, by: User, places: Sequence[Place]) -> None:
    """Two entrants change places, or one moves to an empty chair. Not at a table with a result."""
    with desk.acting(tournament_id, by) as tournament:
        if tournament.phase not in (Phase.SEATING, Phase.PLAYING):
            raise Refused(_("Draw the round first."))
        if len(set(places)) != 2 or not any(isinstance(place, int) for place in places):
            raise Refused(_("Mark two places, at least one of them with a name."))
        round_ = seating.current_round(tournament)
        one, other = (_row_at(tournament, round_, place) for place in places)
        if not isinstance(one, Chair) and not isinstance(other, Chair):
            raise Refused(_("Neither of them is at a table."))
        moved = [row.entrant for row in (one, other) if row.entrant_id]
        _exchange(one, other)
        if round_.tables.filter(chairs=None).exists():
            raise Refused(_("That would leave a table with nobody but fill-ins."))
        tables = [row.table_id for row in (one, other) if isinstance(row, Chair)]
        seating.reseat(tournament, round_.tables.filter(pk__in=tables))
        details = dict(zip(("entrant", "other"), moved, strict=False))
        organising.log(tournament, by, Kind.SWAP, round_number=round_.number, **details)


def _row_at(tournament: Tournament, round_: Round, place: Place) -> Chair | Bye:
    """An unsaved chair is an empty one, and an unsaved bye is someone who is not in the round."""
    if isinstance(place, tuple):
        table = round_.tables.filter(number=place[0]).first()
        if not table or place[1] >= tournament.table_size or table.chairs.filter(side=place[1]):
            raise Refused(_("That chair is no longer empty."))
        chair: Chair | None = Chair(round=round_, table=table, side=place[1])
    else:
        chair = round_.chairs.filter(entrant=place).select_related("table", "entrant").first()
    if chair and chair.table.seen_revision:
        raise Refused(
            _("Table %(number)d already has its result.") % {"number": chair.table.number}
        )
    if chair:
        return chair
    assert isinstance(place, int)
    if bye := round_.byes.filter(entrant=place).first():
        return bye
    entrant = organising.entrant_in(tournament, place)
    if round_.knockout or entrant.state != Entrant.State.ENTERED or entrant.lot is None:
        raise Refused(_("%(name)s is not in this round.") % {"name": entrant.name})
    return Bye(round=round_, entrant=entrant, seed=entrant.lot)


def _exchange(one: Chair | Bye, other: Chair | Bye) -> None:
    """Both rows go and come back, since no entrant may be in two chairs even for a moment."""
    sitters = [(row.entrant_id, row.seed) for row in (other, one)]
    exists = [isinstance(row, Chair) or bool(row.pk) for row in (one, other)]
    for row in (one, other):
        if row.pk:
            row.delete()
    for row, (entrant_id, seed), is_a_place in zip((one, other), sitters, exists, strict=True):
        if entrant_id and is_a_place:
            row.entrant_id, row.seed = entrant_id, seed
            row.save()


def _draw(tournament: Tournament, fill_ins: bool | None) -> None:
    if fill_ins not in (None, tournament.fill_ins):
        tournament.fill_ins = bool(fill_ins)
        Schedule.objects.filter(tournament=tournament).delete()
    if not seating.draw_round(tournament):
        raise Refused(
            _("Fewer than two entrants are left. Check someone in, or end the tournament.")
        )


def _check_not_started(tournament: Tournament) -> None:
    if tournament.phase == Phase.PLAYING:
        raise Refused(_("The round has already begun."))
    if tournament.phase != Phase.SEATING:
        raise Refused(_("Draw the round first."))


def _draw_lots_again(tournament: Tournament) -> None:
    """The first round is seated by the lots, so the same lots would give the same tables."""
    drawn = tournament.entrants.exclude(lot=None)
    field = list(drawn.order_by("pk"))
    Random(f"{tournament.seed}:{tournament.redraws}").shuffle(field)
    drawn.update(lot=None)
    for lot, entrant in enumerate(field, 1):
        entrant.lot = lot
    Entrant.objects.bulk_update(field, ["lot"], batch_size=100)
