"""Puts a reason to `usta`'s move, and a cost to somebody else's."""

from functools import reduce

from games.bots.advice import Advice, Judgement
from games.bots.batak.counting import Count, naming
from games.bots.batak.purposes import by_card
from games.bots.batak.search import playouts
from games.bots.batak.usta import Option, Search, Trial, likely_trumps, options_of
from games.rules.batak.auction import lowest_open_bid
from games.rules.batak.view import BatakView
from games.rules.moves import Bid, Move, Pass, Play, Trump

# Two options are compared afresh: the race's own samples flatter its winner.
COMPARING_ROUNDS = 4
# A loss is blamed only if it is this many standard errors, and this many points.
SURE_GAP = 3.0
LEAST_COST = 0.1
# A chance must differ by this much between two cards to be given as the reason.
TELLING_CHANCE = 0.04


def advise(view: BatakView, seed: int) -> Advice:
    search, options = Search(view, seed), options_of(view)
    if view.phase == "play" and len(options) == 1:
        return forced(view, options[0].move)
    return _advice(view, search, options, search.best(options))


def _advice(view: BatakView, search: Search, options: list[Option], best: Option) -> Advice:
    if view.phase != "play":
        return _explain_call(view, search, best)
    others = [option for option in options if option.move != best.move]
    return _explain_card(view, best.move, compare(search, best, search.best(others)))


def judge(view: BatakView, move: Move, seed: int) -> Judgement:
    search, options = Search(view, seed), options_of(view)
    if view.phase == "play" and len(options) == 1:
        return Judgement(forced(view, move), 0.0)
    best, made = search.best(options), search.best(_ways_to_mean(view, move))
    if made.move == best.move:
        return Judgement(_advice(view, search, options, best), 0.0)
    trial = compare(search, best, made)
    playing = view.phase == "play"
    better = _explain_card(view, best.move, trial) if playing else _explain_call(view, search, best)
    return Judgement(better, cost_of(trial))


def cost_of(trial: Trial, least: float = LEAST_COST) -> float:
    """What the second option surely loses against the first, or else 0."""
    (_, cost), (_, error) = trial.gaps(playouts.MARGIN, 0)
    (_, lost_chances), _ = trial.gaps(playouts.PROSPECTS, 0)
    blamed = cost > max(SURE_GAP * error, least) and lost_chances > 0
    return round(float(cost), 2) if blamed else 0.0


def forced(view: BatakView, move: Move) -> Advice:
    return Advice(move, "only_card" if len(view.playable) == 1 else "equal_cards")


def _ways_to_mean(view: BatakView, move: Move) -> list[Option]:
    """A bid is judged with the best trump that may lie behind it."""
    if isinstance(move, Play):
        count = Count(view)
        return [Option(Play(move.seat, count.lowest_equal(move.card, view.playable)), count.trump)]
    if isinstance(move, Trump):
        return [Option(move, move.suit)]
    trumps = likely_trumps(view)
    return [Option(move, suit) for suit in (trumps if isinstance(move, Bid) else trumps[:1])]


def compare(search: Search, *options: Option) -> Trial:
    return reduce(Trial.joined, (search.round(options) for _ in range(COMPARING_ROUNDS)))


def _explain_call(view: BatakView, search: Search, best: Option) -> Advice:
    """Tells how the hand would fare as the declarer's, if nobody bid on."""
    move, suit = best
    lowest_bid = lowest_open_bid(view.calls)
    bid = move.tricks if isinstance(move, Bid) else lowest_bid
    if not isinstance(move, Trump):
        search = search.as_declarer(bid)
    trial = compare(search, Option(naming(move.seat, suit), suit))
    tricks = round(float(trial.means(playouts.OWN_TRICKS)[0]), 1)
    chance = percent(1 - trial.means(playouts.OWN_FAILED)[0])
    if isinstance(move, Trump):
        return Advice(move, "best_trump", {"suit": suit, "tricks": tricks})
    if isinstance(move, Pass) and chance < 50:
        return Advice(move, "pass_too_weak", {"bid": bid, "chance": chance})
    if isinstance(move, Pass):
        return Advice(move, "pass_to_defend", {"bid": bid})
    if bid > lowest_bid:
        return Advice(move, "bid_to_shut_out", {"bid": bid, "suit": suit, "chance": chance})
    return Advice(move, "bid", {"bid": bid, "suit": suit, "tricks": tricks, "chance": chance})


def _explain_card(view: BatakView, move: Move, trial: Trial) -> Advice:
    """`trial` holds this move, then the one that it is preferred to."""
    assert isinstance(move, Play)
    plain = Advice(move, by_card(Count(view), view.playable, move.card))
    if plain.reason in ("keep_high_cards", "win_cheaply"):
        return plain
    return _by_outcome(view, move, trial) or plain


def percent(chance: float) -> int:
    """Never 0 or 100, which no sample can show."""
    return min(max(round(100 * float(chance)), 1), 99)


def is_for_the_match(trial: Trial, least: float = LEAST_COST) -> bool:
    """Whether the first option surely gives up points, and is still the better for the match."""
    (_, gain), (_, error) = trial.gaps(playouts.MARGIN, 0)
    return gain < -max(SURE_GAP * error, least) and trial.means(playouts.PROSPECTS).argmax() == 0


def _by_outcome(view: BatakView, move: Move, trial: Trial) -> Advice | None:
    if is_for_the_match(trial):
        return Advice(move, "match_standing")
    declaring = view.contract and view.contract.declarer == view.seat
    aims = {
        "make_contract" if declaring else "get_a_trick": 1 - trial.means(playouts.OWN_FAILED),
        "leave_trickless": trial.means(playouts.OTHER_TRICKLESS),
    }
    if not declaring:
        aims["set_declarer"] = trial.means(playouts.DECLARER_SET)
    reason, (chance, otherwise) = max(aims.items(), key=lambda aim: aim[1][0] - aim[1][1])
    if chance - otherwise < TELLING_CHANCE:
        return None
    return Advice(move, reason, {"chance": percent(chance)})
