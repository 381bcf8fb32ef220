"""Quick play: one person against bots, with no clock and no points.

The page shows a commitment before the browser draws its seed. Its secret follows from a random
ticket and the site's key, so merely opening the page stores nothing.
"""

import secrets
from typing import Any, NamedTuple

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from games.matches import access, control, creation, deals
from games.matches.creation import Player
from games.matches.models import Level, Match
from games.matches.table.presenter import Lesson
from games.rules import GAMES
from games.rules.shuffle import commitment_to
from kagitoyna.core.errors import Forbidden, Refused

TICKET_SECONDS = 24 * 3600
SHORT_MATCH_HANDS = 3

_signer = signing.TimestampSigner(salt="quick-play")


class Offer(NamedTuple):
    ticket: str
    commitment: str


def new_offer() -> Offer:
    nonce = secrets.token_hex(32)
    return Offer(_signer.sign(nonce), commitment_to(_secret_of(nonce)))


@transaction.atomic
def start(user: User, name: str, level: str, ticket: str, seed: str, **terms: Any) -> Match:
    """A ticket that is sent twice gives the match that it started, while that goes on."""
    sanctions.check_may_play(user)
    try:
        secret = _secret_of(_signer.unsign(ticket, max_age=TICKET_SECONDS))
    except signing.BadSignature:
        secret = deals.new_secret()
    try:
        with transaction.atomic():
            deal_set = deals.create(secret)
    except IntegrityError:
        own = Match.objects.filter(seats__user=user, ended_at=None)
        if match := own.filter(deal_set__commitment=commitment_to(secret)).first():
            return match
        deal_set = deals.create()
    deals.add_seed(deal_set.pk, seed)
    bots = [Player(level=level)] * (GAMES[terms["game"]].seats - 1)
    players = [Player(user, name=name), *bots]
    return creation.start_match(players, Match.Kind.QUICK, deal_set, **terms)


@transaction.atomic
def start_lesson(user: User, game: str, lesson: Lesson[Any]) -> Match:
    """From the beginning, in place of any that they left."""
    sanctions.check_may_play(user)
    begun = Match.objects.filter(seats__user=user, kind=Match.Kind.LESSON, game=game, ended_at=None)
    for match_id in list(begun.values_list("pk", flat=True)):
        control.abandon(match_id)
    bots = [Player(level=Level.ORTA)] * (GAMES[game].seats - 1)
    terms = {"game": game, "hands": 1, "private": True, **lesson.terms}
    deal_set = deals.published(lesson.secret)
    return creation.start_match([Player(user), *bots], Match.Kind.LESSON, deal_set, **terms)


def give_up(match: Match, user: User) -> None:
    if not access.sat_at(match, user):
        raise Forbidden(_("You are not at this table."))
    if match.kind not in (Match.Kind.QUICK, Match.Kind.LESSON) or match.rated:
        raise Refused(_("Only a match against the computer can be ended early."))
    control.abandon(match.pk)


def _secret_of(nonce: str) -> str:
    return salted_hmac("quick-play-secret", nonce, algorithm="sha256").hexdigest()
