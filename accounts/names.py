"""What a name may hold, how two names are compared, and how one is shown."""

import re
import unicodedata
from functools import lru_cache

from confusable_homoglyphs.confusables import is_confusable
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from kagitoyna.core.text import visible

MOST_NAME_LENGTH = 20
# Stored in seats like any other name, and so not translated.
DELETED_NAME = "Silinmiş üye"
NAMELESS = "Sen"
# Figures of the kahvehane, by seat.
BOT_NAMES = ("Müdavim", "Çaycı", "Ocakçı", "Tavlacı")
_ROLES = ("KagitOyna", "Hakem", "Bot", "Misafir", "Guest", "You")
_RESERVED = (DELETED_NAME, NAMELESS, *BOT_NAMES, *_ROLES)
_ANY_I = str.maketrans("İIı", "iii")
_PLAIN = re.compile(r"[\w .'’-]*")
_MADE_UP = re.compile(r"(Misafir|Guest) \d+")
# Letters, marks and symbols by their category, but drawn as nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def fold(name: str) -> str:
    """All four i's are one, so that IŞIK is ışık, and IRMAK typed on any keyboard is irmak."""
    return tidy(name).translate(_ANY_I).casefold().replace("i\u0307", "i")


def look(name: str) -> str:
    """The same for names that a reader would take for each other: Selim and SeIim, Ece and Есе.

    It is the skeleton of Unicode's UTS 39, taken before and after case is dropped.
    """
    return _skeleton(_skeleton(tidy(name).replace("İ", "i")).casefold())[:150]


def alike(one: str, other: str) -> bool:
    return fold(one) == fold(other) or look(one) == look(other)


def shown(name: str, *, guest: bool, own: bool = False) -> str:
    """A name as a reader gets it. Anyone can type a guest's name, so others see that it is one.

    No account's name has brackets. `own` says that the name is the reader's.
    """
    if is_nameless(name, guest=guest):
        return pgettext("a player with no name", "You") if own else _("Guest")
    if own or not needs_mark(name, guest=guest):
        return name
    return _("%(name)s (guest)") % {"name": name}


def is_nameless(name: str, *, guest: bool) -> bool:
    # Older seats hold the word in their player's language.
    return name in ("", NAMELESS) or (guest and name == "You")


def needs_mark(name: str, *, guest: bool) -> bool:
    says_so = name == DELETED_NAME or _MADE_UP.fullmatch(name)
    return guest and not says_so and not is_nameless(name, guest=guest)


def tidy(name: str) -> str:
    # Lowering İ outside Turkey leaves a second dot, and phones add U+FE0F to a symbol.
    normal = unicodedata.normalize("NFKC", name).replace("i\u0307", "i").replace("\ufe0f", "")
    return " ".join(normal.split())


def clean_display_name(text: str) -> str:
    """The name as it is shown: trimmed, with single spaces, and blank if nothing was typed."""
    name = tidy(text)
    if len(name) > MOST_NAME_LENGTH:
        words = _("A name may have %(most)d characters at most.")
        raise ValidationError(words % {"most": MOST_NAME_LENGTH})
    if name != visible(name) or not name.replace("\u200d", "").isprintable() or _BLANK.search(name):
        raise ValidationError(_("A name cannot have invisible characters."))
    if re.search(r"[:/\\]", name):
        raise ValidationError(_("A name cannot have a colon or a slash."))
    if alike(name, DELETED_NAME):
        raise name_taken()
    return name


def validate_account_name(text: str) -> None:
    """Stricter than a guest's: it is typed to log in, and others must tell it from the next."""
    name = clean_display_name(text)
    if not _PLAIN.fullmatch(name):
        raise ValidationError(
            _("A name may have only letters, digits, spaces and the marks . - _ ’")
        )
    if not any(char.isalnum() for char in name):
        raise ValidationError(_("A name needs a letter or a digit."))
    if len({"LATIN" in unicodedata.name(char, "") for char in name if char.isalpha()}) > 1:
        raise ValidationError(_("A name cannot mix Latin letters with another alphabet."))
    if any(alike(name, word) for word in _RESERVED) or _MADE_UP.fullmatch(name):
        raise name_taken()


def name_taken() -> ValidationError:
    return ValidationError(_("That name is taken. Choose another."))


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", "".join(map(_model, unicodedata.normalize("NFD", text))))


@lru_cache(4096)
def _model(char: str) -> str:
    """The library lists a look-alike's one model, and under a model all of its look-alikes."""
    others = _homoglyphs(char)
    if len(others) != 1:
        return char
    is_a_pair = len(others[0]) == 1 and _homoglyphs(others[0]) == [char]
    return min(char, others[0]) if is_a_pair else others[0]


def _homoglyphs(char: str) -> list[str]:
    found = is_confusable(char)
    return [visible(other["c"]) for other in found[0]["homoglyphs"]] if found else []
