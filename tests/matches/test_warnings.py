"""Yanık costs no points and no finish without a warning."""

import random
from itertools import combinations

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags
from msgspec.structs import replace

from games.matches import actions, live, store, turns
from games.matches.scene import scene_for
from games.matches.table import regions
from games.rules import GAMES
from games.rules.cards import JOKER, without
from games.rules.draft import Draft, Group
from games.rules.refusal import Refusal
from games.rules.setup import Setup
from games.rules.yanik.areas import meld_of, openings_from
from games.rules.yanik.melds import is_valid
from games.rules.yanik.opening import opening_fault
from games.rules.yanik.values import YANIK_PACK
from games.tables.yanik.draft_advice import tip_for_draft
from tests.tables import account, table
from tools.driver import positions

RULES = GAMES["yanik"]
DEALT = RULES.deal(RULES.start(Setup(first_dealer=3)), YANIK_PACK)
# Few ranks, so that melds are common.
DENSE = [card for card in YANIK_PACK if card[0] in "234QKA" or card == JOKER]
JOKER_RACK = "3H 4H 5H | QC JK AC | 9S JS 8D KD 7C"


class Seat:
    """Seat 0 of a position, sending what the page sends."""

    def __init__(self, cards, **position):
        self.state = positions.yanik(DEALT, cards.replace("|", ""), **position)
        self.draft = Draft()

    @property
    def view(self):
        return RULES.view(self.state, 0)

    @property
    def rack(self):
        return without(self.view.hand, self.draft.cards)

    def send(self, kind, careful=True, **fields):
        message = {"type": kind, "seat": 0, "careful": careful, **fields}
        moves, draft, _fault = RULES.compose(self.state, self.draft, message)
        state = self.state
        for move in moves:
            state = RULES.apply(state, move)
        self.state, self.draft = state, draft

    def place(self, cards, area="series", **fields):
        self.send("place_group", cards=cards.split(), area=area, **fields)

    def auto(self, rack, **fields):
        self.send("auto", area="series", groups=[g.split() for g in rack.split("|")], **fields)


def any_message(seat, chance):
    card, area = chance.choice(seat.rack), chance.choice(["series"] * 4 + ["pairs"])
    group = chance.choice([None, *range(len(seat.draft.groups))])
    threes = [g for g in combinations(seat.rack, 3) if is_valid(meld_of(Group("series", g)))]
    some = chance.sample(threes, min(2, len(threes)))
    return chance.choice(
        [
            *[("place", {"card": card, "area": area, "group": group})] * 3,
            ("place_group", {"cards": some[0] if some else [card], "area": area}),
            ("auto", {"area": area, "groups": some or [seat.rack]}),
            ("layoff", {"card": card, "meld": 0, "end": "high"}),
            ("discard", {"card": card}),
            *[(kind, {}) for kind in ("undo", "lay", "collect")],
        ]
    )


def follow_hints(seat):
    while seat.draft.groups:
        tip = tip_for_draft(seat.view, seat.draft)
        if tip.cards:
            for at, meld in enumerate(tip.melds):
                placed = seat.draft.groups[at].cards if at < len(seat.draft.groups) else ()
                for card in without(meld, placed):
                    group = at if at < len(seat.draft.groups) else None
                    seat.send("place", card=card, area=seat.draft.groups[0].area, group=group)
        else:
            kinds = {"Open.": "lay", "Take the last card back.": "undo"}
            seat.send(kinds.get(tip.move, "collect"))


def test_whoever_heeds_the_warnings_never_fouls_and_the_hint_always_has_a_free_way_on():
    chance, met = random.Random(4), set()
    for _hand in range(250):
        seat = Seat(
            " ".join(chance.sample(DENSE, 11)),
            melds=["5H 6H 7H"],
            carried=(chance.choice([0, 70, 90]), 0, 0, 0),
        )
        for _message in range(chance.randint(1, 15)):
            if seat.view.turn == 0:
                kind, fields = any_message(seat, chance)
                try:
                    seat.send(kind, **fields)
                except Refusal as refusal:
                    met.add(refusal.code)
        with translation.override("en"):
            follow_hints(seat)
        assert seat.view.fouls[0] == 0
    warnings = ("discard", "joker", "collect", "opening", "dead_end", "left_behind")
    assert met >= {f"warn_{each}" for each in warnings}


def openings_by_trial(cards, area, allowed, melds=()):
    if melds and opening_fault(melds, cards, 100 - allowed) is None:
        yield melds
    for size in (2,) if area == "pairs" else range(3, len(cards)):
        for group in set(combinations(cards, size)) if size < len(cards) else ():
            meld = meld_of(Group(area, group))
            if is_valid(meld) and (not melds or meld.cards >= melds[-1].cards):
                yield from openings_by_trial(without(cards, group), area, allowed, (*melds, meld))


@pytest.mark.parametrize(("area", "marks"), [("series", "QKAJ"), ("pairs", "A2")])
def test_a_dead_end_is_found_exactly_where_trying_every_opening_finds_one(area, marks):
    chance, answers = random.Random(5), set()
    pool = [card for card in DENSE if card[0] in marks or card == JOKER]
    for _hand in range(40):
        hand, allowed = chance.sample(pool, 9), chance.choice([0, 10, 100])
        view = Seat(" ".join(hand), carried=(100 - allowed, 0, 0, 0)).view
        found = {
            meld.cards for each in openings_by_trial(view.hand, area, allowed) for meld in each
        }
        for two in combinations(hand[:5], 2):
            possible = any(all(m.count(card) >= two.count(card) for card in two) for m in found)
            assert any(openings_from(view, Draft((Group(area, two),)))) == possible, (hand, two)
            answers.add(possible)
    assert answers == {True, False}


@pytest.mark.parametrize("careful", [True, False])
def test_automatic_series_moves_nothing_where_no_opening_keeps_the_limit(careful):
    seat = Seat(JOKER_RACK, carried=(80, 0, 0, 0))
    with pytest.raises(Refusal, match="over_limit") as refused:
        seat.auto(JOKER_RACK, careful=careful)
    assert refused.value.params == {"kept": 34, "allowed": 20}


def test_the_last_card_lays_the_meld_in_the_area_and_finishes():
    seat = Seat("7S 8S 9S 6H", melds=["3H 4H 5H"], opened="series")
    seat.place("7S 8S 9S")
    seat.send("discard", card="6H")
    assert (seat.view.lines[0].finisher, seat.view.lines[0].scores[0]) == (0, 0)


def test_a_discard_is_judged_against_the_meld_that_it_lays():
    seat = Seat("7S 8S 9S TS 2D", melds=["3H 4H 5H"], opened="series")
    seat.place("7S 8S 9S")
    with pytest.raises(Refusal, match="warn_discard"):
        seat.send("discard", card="TS")


def test_a_lay_off_leaves_the_area_alone_and_a_card_for_the_discard():
    seat = Seat("7S 8S 9S 6H 7H", melds=["3H 4H 5H"], opened="series")
    seat.place("7S 8S 9S")
    seat.send("layoff", card="6H", meld=0)
    assert seat.draft.cards == ("7S", "8S", "9S")
    with pytest.raises(Refusal, match="keep_one_card"):
        seat.send("layoff", card="7H", meld=0)


class Table:
    def __init__(self, cards, rated=True, **position):
        self.user = account("Ayşe")
        self.match = table(self.user, game="yanik", hands=2, rated=rated)
        positions.set_up(self.match, cards=cards.replace("|", ""), **position)

    def send(self, kind, **fields):
        message = {"type": kind, "version": store.load(self.match.pk).version, **fields}
        actions.act(self.match.pk, self.user.pk, message)

    def shown(self, region, seat=0):
        with translation.override("tr"):
            return regions(scene_for(store.load(self.match.pk), seat))[region]


@pytest.mark.parametrize(("cards", "fouls"), [("3H", 0), ("3H 4H", 1)])
def test_a_timeout_costs_only_what_the_table_said_it_would(db, later, cards, fouls):
    at = Table(JOKER_RACK)
    at.send("place_group", cards=cards.split(), area="series")
    assert ("10 ceza" in at.shown("status")) == ("data-at-stake" in at.shown("tools")) == fouls
    later(100)
    assert turns.advance(at.match.pk).state.hand.fouls[0] == fouls
    assert ("açarken süresi doldu" in at.shown("ending")) == fouls


def test_the_yazboz_names_each_foul_and_not_those_of_a_void_deal(db):
    at = Table("6H 2C 9D KS", melds=["3H 4H 5H"])
    with store.changing(at.match.pk) as now:
        now.fouls = (live.Foul(1, 0, "discard", "player", JOKER),)
        now.state = replace(now.state, hand=replace(now.state.hand, stock=()))
    at.send("collect")
    at.send("place_group", cards=["2C", "9D"], area="series")
    at.send("lay")
    at.send("discard", card="6H")
    sheet = strip_tags(at.shown("sheet", None))
    assert "1. elin hataları · Ayşe: geri topladı, açamadı, işler attı (Kupa 6) " in sheet


def test_the_hint_follows_the_draft(db, client):
    at = Table(JOKER_RACK, rated=False)
    at.send("place_group", cards=["3H", "4H", "5H"], area="series")
    client.force_login(at.user)
    note = client.post(reverse("replays:hint", args=[at.match.code])).text
    assert 'data-cards="QC JK AC"' in note
