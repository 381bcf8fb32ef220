"""Between the draw and the first card, players are called to their table's page a few at a time.

So when a round starts, no page has to load: the cards come over sockets that are already open.
"""

from django.urls import reverse
from django.utils.crypto import salted_hmac

from games.matches.models import CODE_LENGTH, CODE_LETTERS
from kagitoyna.core import push
from tournaments import store
from tournaments.models import Tournament


def coming_code(table_id: int, commitment: str) -> str:
    """The code that a table's match will have. It is as hard to guess as any."""
    digest = salted_hmac(
        "tournaments.code", f"{table_id}:{commitment}", algorithm="sha256"
    ).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])


def send(tournament: Tournament, user_ids: list[int]) -> None:
    """In the order given, over the time that the pages of so many would spread their requests."""
    url = reverse("tournaments:seat", args=[tournament.code])
    people_an_entrant = len(tournament.sides[0])
    for place, user_id in enumerate(user_ids):
        after = store.spread_seconds(place // people_an_entrant)
        frame = {"call": url, "after": round(after, 2)}
        push.send(push.user_group(user_id), {"type": "forward", "frame": frame})
