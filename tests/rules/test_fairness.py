import hashlib
import hmac
import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

from games.rules import GAMES, fairness
from games.rules.record import RecordError
from games.rules.shuffle import Shuffler, _below
from tests.records import bot_record, record_with_a_void_deal

DOC = Path(__file__).parents[2] / "docs/fairness.md"


class Stranger:
    """The numbered steps of docs/fairness.md, using nothing of the project."""

    def __init__(self, secret, seeds):
        self.key, self.seeds = bytes.fromhex(secret), ",".join(seeds)

    def block(self, label, number):
        text = "|".join(["kagitoyna-shuffle-1", self.seeds, label, str(number)])
        return hmac.new(self.key, text.encode("ascii"), hashlib.sha256).digest()

    def numbers(self, label, bounds):
        blocks = (self.block(label, number) for number in itertools.count())
        words = (int.from_bytes(b[at : at + 4], "big") for b in blocks for at in range(0, 32, 4))
        for n in bounds:
            word = next(words)
            while word >= 2**32 - (2**32 % n):
                word = next(words)
            yield word % n

    def dealer(self):
        return next(self.numbers("dealer", [4]))

    def deck(self, game, hand, redeal):
        cards = [rank + suit for suit in "SHDC" for rank in "23456789TJQKA"]
        if game == "yanik":
            cards = cards * 2 + ["JK", "JK"]
        bounds = range(len(cards), 1, -1)
        for n, j in zip(bounds, self.numbers(f"deck:{hand}:{redeal}", bounds), strict=True):
            cards[n - 1], cards[j] = cards[j], cards[n - 1]
        return cards


def test_the_documented_vector_follows_from_the_documented_steps_and_from_the_site():
    block = re.search(r"```text\n(.*?)```", DOC.read_text(encoding="utf-8"), re.S)[1]
    vector = {key: rest for key, *rest in map(str.split, re.split(r"\n(?=\S)", block))}
    (secret,), seeds = vector["secret"], vector["seeds"]
    stranger, site = Stranger(secret, seeds), Shuffler(secret, tuple(seeds))

    assert vector["commitment"] == [hashlib.sha256(stranger.key).hexdigest()]
    assert vector["commitment"] == [site.fairness()["commitment"]]
    assert vector["block"] == [stranger.block("dealer", 0).hex()]
    assert vector["block"] == [
        hmac.digest(stranger.key, vector["message"][0].encode(), "sha256").hex()
    ]
    assert int(vector["dealer"][0]) == stranger.dealer() == site.first_dealer()
    for game, hand, redeal in (("batak", 0, 0), ("yanik", 2, 1)):
        documented = vector[f"{game}:{hand}:{redeal}"]
        assert documented == stranger.deck(game, hand, redeal)
        assert documented == list(site.deck(GAMES[game].pack, hand, redeal))


@pytest.mark.parametrize("game", ["batak", "yanik"])
def test_a_played_match_passes_both_checkers(game):
    record = bot_record(game)
    stranger = Stranger(record["fairness"]["secret"], record["fairness"]["seeds"])
    assert [deal["deck"] for deal in record["deals"]] == [stranger.deck(game, n, 0) for n in (0, 1)]
    commitment = record["fairness"]["commitment"]
    assert fairness.check(record) == fairness.Proof(commitment, (), stranger.dealer(), 2, True)


@pytest.mark.parametrize(("game", "deal", "place"), [("batak", 0, 0), ("yanik", 1, 104)])
def test_one_moved_card_is_named(game, deal, place):
    record = bot_record(game)
    deck = record["deals"][deal]["deck"]
    due, moved = deck[place : place + 2]
    deck[place : place + 2] = moved, due
    with pytest.raises(RecordError) as raised:
        fairness.check(record)
    assert raised.value.deal == deal
    assert raised.value.cause == f"deals[{deal}].deck[{place}] is {moved}, but the seeds give {due}"


def test_a_void_deal_must_be_followed_by_its_redeal():
    record = record_with_a_void_deal()
    proof = fairness.check(record)
    assert (proof.deals, proof.finished) == (2, False)
    record["deals"][1]["deck"] = Stranger("ab" * 32, ["1f"]).deck("yanik", 1, 0)
    with pytest.raises(RecordError, match=r"deals\[1\]\.deck\[0\]"):
        fairness.check(record)


def test_a_void_deal_cannot_be_left_out():
    record = record_with_a_void_deal()
    del record["deals"][0]
    with pytest.raises(RecordError, match=r"deals\[0\]\.deck\[0\]"):
        fairness.check(record)


def test_another_first_dealer_is_named():
    record = bot_record("batak", hands=1)
    record["first_dealer"] = (record["first_dealer"] + 1) % 4
    with pytest.raises(RecordError, match=r"first_dealer is \d, but the seeds give"):
        fairness.check(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"secret": "00" * 32}, "commitment is not the SHA-256"),
        ({"commitment": "00" * 32}, "commitment is not the SHA-256"),
        ({"seeds": ["1"]}, "but the seeds give"),
        ({"secret": "abc"}, r"\$\.fairness\.secret"),
        ({"secret": "00" * 32 + "\n"}, r"\$\.fairness\.secret"),
        ({"secret": "\ud800"}, "malformed record"),
        ({"seeds": ["1,2"]}, r"\$\.fairness\.seeds\[0\]"),
        ({"seeds": "1f"}, r"\$\.fairness\.seeds"),
        ({"seeds": ["1"] * 1001}, "length <= 1000"),
        ({"algorithm": "dice"}, "algorithm is 'dice'"),
    ],
)
def test_a_changed_claim_is_named(change, cause):
    record = bot_record("batak", hands=1)
    record["fairness"] |= change
    with pytest.raises(RecordError, match=cause):
        fairness.check(record)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [(None, "has no `fairness`"), ([], "Expected `object`"), ({}, "missing required field")],
)
def test_a_missing_claim_is_named(claim, cause):
    with pytest.raises(RecordError, match=cause):
        fairness.check(bot_record("batak", hands=1) | {"fairness": claim})


def assert_even(counts, cells, freedom):
    """Pearson's statistic is within four standard deviations of its mean."""
    expected = counts.total() / cells
    assert len(counts) == cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    assert abs(statistic - freedom) < 4 * (2 * freedom) ** 0.5


def shufflers(count):
    return (Shuffler("5e" * 32, (f"{number:x}",)) for number in range(count))


def test_every_card_is_as_likely_in_every_place():
    pack = GAMES["batak"].pack
    places = Counter(pair for s in shufflers(5000) for pair in enumerate(s.deck(pack, 0, 0)))
    assert_even(places, 52 * 52, freedom=52 * 51)


def test_every_order_of_five_cards_is_as_likely():
    assert_even(Counter(s.deck(tuple("abcde"), 0, 0) for s in shufflers(12_000)), 120, freedom=119)


def test_every_seat_is_as_likely_to_deal_first():
    assert_even(Counter(s.first_dealer() for s in shufflers(4000)), 4, freedom=3)


def test_words_that_would_favour_small_numbers_are_dropped():
    limit = 2**32 - 2**32 % 52
    assert _below(52, iter([limit, 2**32 - 1, limit - 1])) == 51
