"""Cards in any page that links matches/cards.css."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString

from games.matches.table import fragments, words
from games.rules.cards import Card

register = template.Library()
register.simple_tag(fragments.card_face, name="card")
register.simple_tag(fragments.suit_sign, name="suit")
register.filter(words.card_name)
register.filter(words.suit_name)
register.filter(words.signed)


@register.simple_tag
def cards(named: str | Iterable[Card]) -> SafeString:
    """A fan of cards, from a list or from "5H 6H JK"."""
    faces = fragments.card_faces(named.split() if isinstance(named, str) else named)
    return fragments.partial("matches/_cards", faces=faces)
