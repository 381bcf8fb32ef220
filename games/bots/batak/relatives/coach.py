"""Puts a reason to `usta`'s move, and a cost to somebody else's."""

from games.bots.advice import Advice, Judgement
from games.bots.batak.coach import (
    LEAST_COST,
    TELLING_CHANCE,
    compare,
    cost_of,
    forced,
    is_for_the_match,
    percent,
)
from games.bots.batak.counting import Count, naming, of_suit
from games.bots.batak.relatives.bots import Relative
from games.bots.batak.relatives.calling import declares_anyway
from games.bots.batak.relatives.position import GAME_OF, STAKES
from games.bots.batak.relatives.search.playouts import DECLARER_SET, OTHER_SET, TOO_MANY
from games.bots.batak.relatives.usta import Search, likely_trumps, options_of
from games.bots.batak.search.playouts import OWN_FAILED, OWN_TRICKS
from games.bots.batak.usta import Option, Trial
from games.rules.batak.view import BatakView
from games.rules.batak_kozmaca.game import KozMacaView
from games.rules.cards import SUITS, suit_of, without
from games.rules.moves import Bid, Bury, Move, Pass, Play, Trump

# The worlds of a round when two moves are compared. A verdict needs more than a move does.
COMPARING_WORLDS = 160
# What these say of a card is plainer than any chance.
PLAIN_ENOUGH = {"keep_high_cards", "win_cheaply", "partner_has_it", "partner_ruffs", "duck"}


def advise(relative: Relative, view: BatakView, seed: int) -> Advice:
    options = options_of(relative, view)
    if view.phase == "play" and len(options) == 1:
        return forced(view, options[0].move)
    best = Search(relative, view, seed).best(options)
    return _advice(relative, view, _second_look(relative, view, seed), options, best)


def judge(relative: Relative, view: BatakView, move: Move, seed: int) -> Judgement:
    options = options_of(relative, view)
    if view.phase == "play" and len(options) == 1:
        return Judgement(forced(view, move), 0.0)
    best, search = Search(relative, view, seed).best(options), _second_look(relative, view, seed)
    made = search.best(_ways_to_mean(relative, view, move))
    if made.move == best.move:
        return Judgement(_advice(relative, view, search, options, best), 0.0)
    trial = compare(search, best, made)
    if isinstance(best.move, Play):
        better = _explain_card(relative, view, best.move, trial)
    else:
        better = _advice(relative, view, search, options, best)
    return Judgement(better, cost_of(trial, _least_cost(view)))


def _second_look(relative: Relative, view: BatakView, seed: int) -> Search:
    """In other worlds, because the race's own flatter its winner."""
    return Search(relative, view, seed + 1, COMPARING_WORLDS)


def _least_cost(view: BatakView) -> float:
    return LEAST_COST * STAKES[GAME_OF[type(view)]].unit


def _ways_to_mean(relative: Relative, view: BatakView, move: Move) -> list[Option]:
    """A bid is judged with the best trump that may lie behind it."""
    if isinstance(move, Trump):
        return [Option(move, move.suit)]
    if isinstance(move, Play):
        move = Play(move.seat, Count(view).lowest_equal(move.card, view.playable))
    trumps = likely_trumps(relative, view)
    return [Option(move, suit) for suit in (trumps if isinstance(move, Bid) else trumps[:1])]


def _advice(
    relative: Relative, view: BatakView, search: Search, options: list[Option], best: Option
) -> Advice:
    if isinstance(best.move, Play):
        runner_up = search.best([option for option in options if option != best])
        return _explain_card(relative, view, best.move, compare(search, best, runner_up))
    if isinstance(best.move, Bury):
        return _explain_burial(view, best.move, compare(search, best))
    if isinstance(view, KozMacaView):
        return _explain_saying(best.move, compare(search, best))
    return _explain_call(relative, view, search, best)


def _tricks_and_chance(trial: Trial) -> tuple[float, int]:
    return round(float(trial.means(OWN_TRICKS)[0]), 1), percent(1 - trial.means(OWN_FAILED)[0])


def _explain_call(relative: Relative, view: BatakView, search: Search, best: Option) -> Advice:
    """Tells how the hand would fare as the declarer's, if nobody bid on."""
    move, suit = best
    declaring = Option(naming(move.seat, suit), suit)
    if isinstance(move, Trump):
        tricks, _ = _tricks_and_chance(compare(search, declaring))
        return Advice(move, "best_trump", {"suit": suit, "tricks": tricks})
    rules, lowest = relative.rules, relative.rules.open_bids(view)[0]
    bidders = [call.seat for call in view.calls if call.tricks]
    if isinstance(move, Pass) and declares_anyway(view, view.calls):
        return Advice(move, "pass_to_declare", {"bid": rules.auction.forced})
    bid = move.tricks if isinstance(move, Bid) else lowest
    tricks, chance = _tricks_and_chance(compare(search.as_declarer(bid), declaring))
    if isinstance(move, Pass):
        if bidders and bidders[-1] in rules.side_of(view.options, move.seat):
            return Advice(move, "pass_for_partner")
        if chance < 50:
            return Advice(move, "pass_too_weak", {"bid": bid, "chance": chance})
        return Advice(move, "pass_for_the_risk", {"bid": bid, "chance": chance})
    params: dict[str, int | float | str] = {"bid": bid, "suit": suit, "chance": chance}
    if bid > lowest:
        return Advice(move, "bid_to_shut_out", params)
    if chance < 50:
        return Advice(move, "bid_at_a_risk", params)
    return Advice(move, "bid", params | {"tricks": tricks})


def _explain_saying(move: Move, trial: Trial) -> Advice:
    assert isinstance(move, Bid)
    tricks, chance = _tricks_and_chance(trial)
    if move.tricks == 0:
        return Advice(move, "say_nil", {"chance": chance})
    return Advice(move, "say", {"bid": move.tricks, "tricks": tricks, "chance": chance})


def _explain_burial(view: BatakView, move: Bury, trial: Trial) -> Advice:
    (_, chance), kept = _tricks_and_chance(trial), without(view.hand, move.cards)
    touched = {suit_of(card) for card in move.cards} - {view.trump}
    for reason, left in (("bury_for_void", 0), ("bury_to_shorten", 1), ("bury_to_shorten", 2)):
        for suit in SUITS:
            if suit in touched and len(of_suit(kept, suit)) == left:
                return Advice(move, reason, {"suit": suit, "chance": chance})
    return Advice(move, "bury_losers", {"chance": chance})


def _explain_card(relative: Relative, view: BatakView, move: Play, trial: Trial) -> Advice:
    """`trial` holds this move, then the one that it is preferred to."""
    plain = Advice(move, relative.purpose(view, move.card))
    if plain.reason in PLAIN_ENOUGH:
        return plain
    if is_for_the_match(trial, _least_cost(view)):
        return Advice(move, "match_standing")
    aims = _aims(relative, view, trial)
    reason, (chance, otherwise) = max(aims.items(), key=lambda aim: aim[1][0] - aim[1][1])
    if chance - otherwise < TELLING_CHANCE:
        return plain
    return Advice(move, reason, {"chance": percent(chance)})


def _aims(relative: Relative, view: BatakView, trial: Trial) -> dict[str, list[float]]:
    """The chances, with each of the two cards, of all that the seat could be playing for."""
    assert view.seat is not None
    scoring = 1 - trial.means(OWN_FAILED)
    aims = {"set_other": trial.means(OTHER_SET)}
    if isinstance(view, KozMacaView):
        too_many, otherwise = trial.means(TOO_MANY)
        spares_one = otherwise - too_many > (scoring[0] - scoring[1]) / 2
        own = "avoid_over" if spares_one else "make_call"
        aims["keep_nil" if view.said[view.seat] == 0 else own] = scoring
        aims["break_nil"] = trial.means(DECLARER_SET)
    else:
        assert view.contract
        declaring = view.contract.declarer in relative.rules.side_of(view.options, view.seat)
        aims["make_contract" if declaring else "get_a_trick"] = scoring
        aims["set_declarer"] = trial.means(DECLARER_SET)
    return {reason: chances.tolist() for reason, chances in aims.items()}
