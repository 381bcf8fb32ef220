"""A deal set's life: the commitment, the players' seeds, the first match, and the opening.

It opens when its owner says. A match owns the set that it plays alone, and opens it at its end.
Whoever makes a shared one calls `open_shared`: till then its matches show no cards and pay nobody.
"""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.matches.models import DealSet
from games.rules.shuffle import SEED_PATTERN, commitment_to
from kagitoyna.core.errors import Refused

MOST_SEEDS = 64


def new_secret() -> str:
    return secrets.token_hex(32)


def create(secret: str | None = None, *, shared: bool = False) -> DealSet:
    secret = secret or new_secret()
    return DealSet.objects.create(secret=secret, commitment=commitment_to(secret), shared=shared)


def published(secret: str) -> DealSet:
    """A set that never was a secret, for anybody to practise on."""
    opened = {"secret": secret, "shared": True, "sealed": True, "opened_at": timezone.now()}
    return DealSet.objects.get_or_create(commitment=commitment_to(secret), defaults=opened)[0]


@transaction.atomic
def add_seed(deal_set_id: int, seed: str) -> bool:
    """Whether the seed is in the set. It is too late once a match has started on it."""
    deal_set = DealSet.objects.select_for_update(no_key=True).get(pk=deal_set_id)
    has_room = not deal_set.sealed and len(deal_set.seeds) < MOST_SEEDS
    if has_room and seed not in deal_set.seeds and SEED_PATTERN.fullmatch(seed):
        deal_set.seeds.append(seed)
        deal_set.save(update_fields=["seeds"])
    return seed in deal_set.seeds


def seal(deal_set_id: int, *, practice: bool) -> DealSet:
    """In the transaction that starts a match on it. `practice`: nothing rides on that match."""
    deal_set = DealSet.objects.select_for_update(no_key=True).get(pk=deal_set_id)
    if deal_set.is_open and not practice:
        raise Refused(_("These deals have been shown, so they can only be played for practice."))
    if deal_set.sealed and not (deal_set.shared or deal_set.is_open):
        raise Refused(_("Another match is being played on these deals."))
    if not deal_set.sealed:
        deal_set.sealed = True
        deal_set.save(update_fields=["sealed"])
    return deal_set


def open_own(deal_set_id: int) -> None:
    """At the end of a match: the set opens if it is that match's alone."""
    _open(deal_set_id, shared=False)


def open_shared(deal_set_id: int) -> None:
    """For its owner, in the transaction that ends the contest. The sweep then pays its matches."""
    _open(deal_set_id, shared=True)


def _open(deal_set_id: int, *, shared: bool) -> None:
    unopened = DealSet.objects.filter(pk=deal_set_id, shared=shared, opened_at=None)
    unopened.update(sealed=True, opened_at=timezone.now())
