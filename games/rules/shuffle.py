"""Deals that anyone can recompute from the seeds. docs/fairness.md states the algorithm."""

import hashlib
import hmac
import re
import struct
from collections.abc import Iterator
from itertools import count

from msgspec import Struct

from games.rules.cards import Cards
from games.rules.seats import SEATS

ALGORITHM = "kagitoyna-shuffle-1"
SEED_PATTERN = re.compile(r"[0-9a-f]{1,64}")


def commitment_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


class Shuffler(Struct, frozen=True):
    """`secret` is 32 bytes in hex; `seeds` are the players' own, in the order they came."""

    secret: str
    seeds: tuple[str, ...] = ()

    def first_dealer(self, seats: int = len(SEATS)) -> int:
        return _below(seats, self._words("dealer"))

    def deck(self, pack: Cards, hand: int, redeal: int) -> Cards:
        words = self._words(f"deck:{hand}:{redeal}")
        cards = list(pack)
        for top in range(len(cards) - 1, 0, -1):
            other = _below(top + 1, words)
            cards[top], cards[other] = cards[other], cards[top]
        return tuple(cards)

    def fairness(self) -> dict[str, object]:
        """The record's `fairness`. It holds the secret, so it is for ended matches only."""
        return {
            "algorithm": ALGORITHM,
            "commitment": commitment_to(self.secret),
            "secret": self.secret,
            "seeds": list(self.seeds),
        }

    def _words(self, label: str) -> Iterator[int]:
        key = bytes.fromhex(self.secret)
        for block in count():
            message = f"{ALGORITHM}|{','.join(self.seeds)}|{label}|{block}"
            yield from struct.unpack(">8I", hmac.digest(key, message.encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour the small numbers.
    limit = 2**32 - 2**32 % bound
    return next(word for word in words if word < limit) % bound
