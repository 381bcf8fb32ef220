"""Cards, suits and names as they are spoken, in the active language."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.rules.cards import JOKER, Card

_SUITS = {
    "S": pgettext_lazy("suit", "Spades"),
    "H": pgettext_lazy("suit", "Hearts"),
    "D": pgettext_lazy("suit", "Diamonds"),
    "C": pgettext_lazy("suit", "Clubs"),
}
_COURTS = {
    "J": pgettext_lazy("rank", "Jack"),
    "Q": pgettext_lazy("rank", "Queen"),
    "K": pgettext_lazy("rank", "King"),
    "A": pgettext_lazy("rank", "Ace"),
}
# Turkish inflects a card that is the object of a verb, and each rank in its own way.
_AS_OBJECT = {
    "2": gettext_lazy("the 2 of %(suit)s"),
    "3": gettext_lazy("the 3 of %(suit)s"),
    "4": gettext_lazy("the 4 of %(suit)s"),
    "5": gettext_lazy("the 5 of %(suit)s"),
    "6": gettext_lazy("the 6 of %(suit)s"),
    "7": gettext_lazy("the 7 of %(suit)s"),
    "8": gettext_lazy("the 8 of %(suit)s"),
    "9": gettext_lazy("the 9 of %(suit)s"),
    "T": gettext_lazy("the 10 of %(suit)s"),
    "J": gettext_lazy("the Jack of %(suit)s"),
    "Q": gettext_lazy("the Queen of %(suit)s"),
    "K": gettext_lazy("the King of %(suit)s"),
    "A": gettext_lazy("the Ace of %(suit)s"),
}
_BEARINGS = {
    "south": pgettext_lazy("seat", "South"),
    "east": pgettext_lazy("seat", "East"),
    "north": pgettext_lazy("seat", "North"),
    "west": pgettext_lazy("seat", "West"),
}
_LEFT_EMPTY = {2: ("east", "west"), 3: ("north",)}


def compass(seats: int) -> dict[str, str]:
    """Where so many seats stand round a table, in order of play: a class, and its name."""
    empty = _LEFT_EMPTY.get(seats, ())
    return {bearing: str(name) for bearing, name in _BEARINGS.items() if bearing not in empty}


def suit_name(suit: str) -> str:
    return str(_SUITS[suit])


def rank_index(card: Card) -> str:
    """What is printed in the card's corner."""
    return "10" if card[0] == "T" else card[0]


def card_name(card: Card) -> str:
    if card == JOKER:
        return pgettext("card", "Joker")
    rank = _COURTS.get(card[0], rank_index(card))
    return _("%(rank)s of %(suit)s") % {"rank": rank, "suit": suit_name(card[1])}


def the_card(card: Card) -> str:
    return _("the Joker") if card == JOKER else _AS_OBJECT[card[0]] % {"suit": suit_name(card[1])}


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"


def in_third_person(name: str) -> str:
    """A player with no name is "Sen" to themselves, which fits no sentence about them."""
    return _("Guest") if name == pgettext("a player with no name", "You") else name


def percent(part: float, whole: int) -> str:
    return _("%(percent)s%%") % {"percent": round(100 * part / whole)}


def mean(total: int, count: int) -> str:
    return number_format(round(total / count, 1), 1)
