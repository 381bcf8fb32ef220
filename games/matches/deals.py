"""Deal sets: the server commits to a secret first, and the players' seeds come after."""

import secrets

from django.db import transaction

from games.matches.models import DealSet
from games.rules.shuffle import SEED_PATTERN, commitment_to

MOST_SEEDS = 64


def new_secret() -> str:
    return secrets.token_hex(32)


def create(secret: str | None = None) -> DealSet:
    secret = secret or new_secret()
    return DealSet.objects.create(secret=secret, commitment=commitment_to(secret))


@transaction.atomic
def add_seed(deal_set_id: int, seed: str) -> bool:
    """Whether the seed is in the set. It is too late once a match has started on it."""
    deal_set = DealSet.objects.select_for_update(no_key=True).get(pk=deal_set_id)
    has_room = not deal_set.sealed and len(deal_set.seeds) < MOST_SEEDS
    if has_room and seed not in deal_set.seeds and SEED_PATTERN.fullmatch(seed):
        deal_set.seeds.append(seed)
        deal_set.save(update_fields=["seeds"])
    return seed in deal_set.seeds


def seal(deal_set_id: int) -> DealSet:
    DealSet.objects.filter(pk=deal_set_id).update(sealed=True)
    return DealSet.objects.get(pk=deal_set_id)
