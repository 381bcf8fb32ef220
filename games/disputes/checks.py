"""The automatic checks of a match. Each gives its differences in words, and none ever raises."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from accounts.models import LedgerEntry
from games.disputes import effects
from games.disputes.models import Ruling
from games.matches import records, store
from games.matches.live import AnyLive, encode
from games.matches.models import Forfeit, Match, Result
from games.matches.settlement import attendance, results
from games.rules import fairness
from games.rules.explanations import explain_record_error
from games.rules.record import RecordError
from games.rules.refusal import Refusal
from games.rules.setup import Setup
from kagitoyna.core.steps import snapshot

RESULT_FIELDS = ("void", "put_last", "totals", "burns", "places", "payouts")


class Check(NamedTuple):
    claim: str
    differences: list[str]


def check_match(match_id: int) -> list[Check]:
    """For an ended match. A difference can name a card, so show it only with the replay."""
    found = _run_checks(Match.objects.get(pk=match_id))
    if not any(check.differences for check in found):
        return found
    # A payout or a ruling may have come between two reads: look again, all as of one moment.
    with snapshot():
        return _run_checks(Match.objects.get(pk=match_id))


def _run_checks(match: Match) -> list[Check]:
    return [Check(str(claim), _guarded(check, match)) for claim, check in CHECKS]


def _guarded(check: Callable[[Match], Iterator[str]], match: Match) -> list[str]:
    differences: list[str] = []
    try:
        differences.extend(check(match))
    except RecordError as error:
        differences.append(explain_record_error(error))
    except Exception as error:
        # A damaged row can fail in any way, and that is a finding, not a crash.
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        differences.append(_("The stored data cannot be read (%(cause)s).") % {"cause": cause})
    return differences


def _essentials(live: AnyLive) -> object:
    return encode(replace(live, state=live.rules.essentials(live.state)))


def _log_differences(match: Match) -> Iterator[str]:
    stored = store.live_of(match)
    if missing := set(range(stored.moves)) - set(match.moves.values_list("number", flat=True)):
        yield _("Move %(number)d is missing from the log.") % {"number": min(missing)}
    replayed = _replay(match, stored)
    if _essentials(replayed) != _essentials(stored):
        yield _("The stored state of the table is not what the log replays to.")
    finished = replayed.rules.result(replayed.state).finished
    status = Match.Status.FINISHED if finished else Match.Status.ABANDONED
    yield from _compare("status", match.status, status.value)
    revisions = list(match.results.all())
    numbers = [result.revision for result in revisions]
    yield from _compare("result revisions", numbers, [*range(1, max(match.result_revision, 1) + 1)])
    for result in revisions:
        # The first revision is the result of play, whatever its own row says.
        ruled = {"void": result.void, "put_last": result.put_last} if result.revision > 1 else {}
        due = results.settle(replayed, **ruled)
        for field in RESULT_FIELDS:
            what = f"result {result.revision} {field}"
            yield from _compare(what, getattr(result, field), getattr(due, field))
        forfeits = result.forfeits or [""] * match.rules.seats
        yield from _compare(f"result {result.revision} forfeits", forfeits, due.forfeits)
    if revisions:
        yield from _seat_differences(match, revisions[-1])
        yield from _shown_differences(stored, revisions[-1])
    if revisions and revisions[0].forfeits is not None:
        yield from _no_show_differences(match, stored)
    yield from _ruling_differences(match)


def _shown_differences(live: AnyLive, official: Result) -> Iterator[str]:
    if official.revision > 1:
        yield from _compare("void shown", live.void, official.void)
        yield from _compare("put_last shown", list(live.put_last), official.put_last)


def _no_show_differences(match: Match, live: AnyLive) -> Iterator[str]:
    due = sorted(attendance.no_shows(live))
    marked = list(match.seats.filter(no_show=True).values_list("index", flat=True))
    yield from _compare("seats' no_show", marked, due)
    ranked = [
        seat
        for seat, reason in enumerate(attendance.forfeits(live))
        if reason == Forfeit.NO_SHOW or (reason and seat in due)
    ]
    if match.status == Match.Status.FINISHED:
        yield from _compare("no-shows ranked last", ranked, due)


def _ruling_differences(match: Match) -> Iterator[str]:
    """Each revision after the first is what the rulings in force came to, and each has one."""
    revisions = {result.cause: result for result in match.results.filter(revision__gt=1)}
    standing: list[Ruling] = []
    for ruling in Ruling.objects.filter(case__match=match):
        standing = [other for other in (*standing, ruling) if other != ruling.reverses]
        if (ruling.reverses or ruling).kind not in effects.ON_THE_RESULT:
            continue
        if result := revisions.pop(ruling.key, None):
            what = f"result {result.revision} void and put_last"
            yield from _compare(what, (result.void, result.put_last), effects.verdict(standing))
        else:
            yield _("Ruling %(number)d has no revision of the result.") % {"number": ruling.pk}
    for result in revisions.values():
        yield _("No ruling explains result %(number)d.") % {"number": result.revision}


def _replay(match: Match, stored: AnyLive) -> AnyLive:
    """`stored` with the state and the count of moves that the whole log gives."""
    rules, shuffler = stored.rules, match.deal_set.shuffler
    points = tuple(seat.points_before for seat in match.seats.all())
    state = rules.start(Setup.of(shuffler.first_dealer(rules.seats), match.options, points))
    log = list(match.moves.values_list("deal", "move"))
    by_deal = {deal: list(rows) for deal, rows in groupby(log, key=lambda row: row[0])}
    for deal in range(stored.deals):
        if (due := rules.next_deal(state)) is None:
            raise RecordError(_("The log breaks off before the end of a deal."), deal - 1)
        state = rules.deal(state, shuffler.deck(rules.pack, *due))
        for number, (_deal, move) in enumerate(by_deal.get(deal, ())):
            try:
                state = rules.apply(state, rules.parse_move(move))
            except Refusal as refusal:
                raise RecordError(refusal, deal, number) from None
    return replace(stored, state=stored.as_played_here(state), moves=len(log))


def _seat_differences(match: Match, official: Result) -> Iterator[str]:
    for field, due in (
        ("place", official.places),
        ("total", official.totals),
        ("payout", official.payouts),
        ("burns", official.burns),
    ):
        stored = list(match.seats.values_list(field, flat=True))
        yield from _compare(f"seats' {field}", stored, due or [None] * match.rules.seats)


def _ledger_differences(match: Match) -> Iterator[str]:
    paid = match.paid_revision
    yield from _compare("paid revision", paid, min(paid, match.result_revision))
    due = dict(_entries_due(match))
    entries = LedgerEntry.objects.filter(match_code=match.code)
    posted = {entry.key: (entry.user_id, entry.game, entry.amount) for entry in entries}
    for key in sorted(due.keys() | posted.keys()):
        if due.get(key) != posted.get(key):
            words = _("Ledger entry %(key)s is %(stored)s, but should be %(due)s.")
            stored, wanted = _entry_words(posted.get(key)), _entry_words(due.get(key))
            yield words % {"key": key, "stored": stored, "due": wanted}


def _entries_due(match: Match) -> Iterator[tuple[str, tuple[int | None, str, int]]]:
    """By key. A revision that is still to be paid has no entries yet."""
    for ruling in Ruling.objects.filter(case__match=match):
        if adjusted := effects.adjustment(ruling):
            yield ruling.key, (adjusted[0].user_id, match.game, adjusted[1])
    revisions = list(match.results.all())
    for seat in match.seats.exclude(user=None) if match.rated else ():
        for burn in range(1, revisions[0].burns[seat.index] + 1):
            yield f"burn:{match.code}:{seat.index}:{burn}", (seat.user_id, match.game, -1)
        paid = 0
        for result in revisions[: match.paid_revision]:
            change, paid = result.owed[seat.index] - paid, result.owed[seat.index]
            if change or result.revision == 1:
                key = f"payout:{match.code}:{result.revision}:{seat.index}"
                yield key, (seat.user_id, match.game, change)


def _entry_words(entry: tuple[int | None, str, int] | None) -> str:
    if entry is None:
        return _("absent")
    user_id, game, amount = entry
    return _("%(amount)+d in %(game)s for account %(id)s") % {
        "amount": amount,
        "game": game,
        "id": user_id,
    }


def _deal_differences(match: Match) -> Iterator[str]:
    try:
        proof = fairness.check(records.record_of(match))
    except Refusal:
        yield _("The deals cannot be checked, because the log does not replay.")
    else:
        yield from _compare("commitment", match.deal_set.commitment, proof.commitment)
        yield from _compare("commitment shown", store.live_of(match).commitment, proof.commitment)


def _compare(what: str, stored: Any, due: Any) -> Iterator[str]:
    if stored != due:
        words = _("%(what)s: %(stored)s is stored, but it should be %(due)s.")
        yield words % {"what": what, "stored": stored, "due": due}


CHECKS = (
    (gettext_lazy("The log replays to the stored result"), _log_differences),
    (gettext_lazy("The ledger agrees with the payouts"), _ledger_differences),
    (gettext_lazy("The deals follow from the commitment and the seeds"), _deal_differences),
)
