"""The rack's own arithmetic, held against the rules on random hands."""

import random
from itertools import chain

import pytest

from games.bots.yanik.arrange import best_pairs, best_series
from games.rules.cards import JOKER, without
from games.rules.draft import Group
from games.rules.moves import Meld
from games.rules.yanik.areas import _pairs_in, meld_of
from games.rules.yanik.melds import is_valid
from games.rules.yanik.opening import kept_value, opening_fault
from games.rules.yanik.values import YANIK_PACK

pytestmark = pytest.mark.browser

# Few ranks, so that melds are common; from both ends, where runs must stop.
DENSE = [card for card in YANIK_PACK if card[0] in "234QKA" or card == JOKER]


@pytest.fixture
def call(new_page):
    page = new_page()
    page.goto("/")

    def for_each(module, function, cases):
        script = f"""async (cases) => {{
            const module = await import("/static/matches/{module}.js");
            return cases.map((given) => ({function})(module, ...given));
        }}"""
        return page.evaluate(script, cases)

    return for_each


def test_the_page_and_the_rules_agree_on_melds(call):
    chance = random.Random(1)
    pools = [[c for c in DENSE if c[at] == mark or c == JOKER] for at, mark in ((1, "H"), (0, "A"))]
    groups = [tuple(chance.sample(chance.choice(pools), chance.randint(1, 6))) for _ in range(1500)]
    answers = call(
        "melds",
        "(m, cards) => [m.isMeld(cards, 'series'), m.isRun(cards), m.meldsIn([cards], 'pairs')]",
        [[group] for group in groups],
    )
    for cards, (series, run, pairs) in zip(groups, answers, strict=True):
        assert series == is_valid(meld_of(Group("series", cards))), cards
        assert run == is_valid(Meld("run", cards)), cards
        assert pairs == [list(pair.cards) for pair in _pairs_in(cards)], cards


@pytest.mark.parametrize(("area", "best"), [("series", best_series), ("pairs", best_pairs)])
def test_a_sorted_rack_keeps_its_melds_apart_and_is_judged_by_the_rules(call, area, best):
    chance = random.Random(2)
    hands = [tuple(chance.sample(DENSE, 11)) for _ in range(200)]
    cases = [([m.cards for m in best(hand)[0]], best(hand)[1], hand) for hand in hands]
    racks = call("slots", "(m, melds, loose) => m.groupsOf(m.layOut(melds, loose), true)", cases)
    verdicts = call("melds", f"(m, melds, _, hand) => m.judge('{area}', melds, hand, 20)", cases)

    for (melds, loose, hand), groups, verdict in zip(cases, racks, verdicts, strict=True):
        assert without(hand, chain(*groups)) == ()
        assert all(list(meld) in groups for meld in melds), groups
        assert verdict["kept"] == kept_value(loose, area)
        assert verdict["opens"] == (opening_fault(best(hand)[0], loose, 80) is None)
