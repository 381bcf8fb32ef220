"""What a name may hold, and the one function that decides whether two names are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MOST_NAME_LENGTH = 20
_ANY_I = str.maketrans("İIı", "iii")
_PUNCTUATION = frozenset(" .-_'’")
# Letters by their category, but drawn as nothing.
_BLANK_LETTERS = frozenset("\u115f\u1160\u3164\uffa0")


def fold(name: str) -> str:
    """All four i's are one, so that IŞIK is ışık, and IRMAK typed on any keyboard is irmak."""
    return _tidy(name).translate(_ANY_I).casefold().replace("i\u0307", "i")


def clean_display_name(text: str) -> str:
    """The name as it is shown: trimmed, with single spaces, and blank if nothing was typed."""
    # "İ".lower() outside Turkey leaves a second dot on the i.
    name = _tidy(text).replace("i\u0307", "i")
    if len(name) > MOST_NAME_LENGTH:
        words = _("A name may have %(most)d characters at most.") % {"most": MOST_NAME_LENGTH}
        raise ValidationError(words, code="too_long")
    if not all(_is_letter_or_digit(char) or char in _PUNCTUATION for char in name):
        words = _("A name may have only letters, digits, spaces and the marks . - _ ’")
        raise ValidationError(words, code="invalid")
    if name and not any(_is_letter_or_digit(char) for char in name):
        raise ValidationError(_("A name needs a letter or a digit."), code="invalid")
    return name


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def _is_letter_or_digit(char: str) -> bool:
    return char.isalnum() and char not in _BLANK_LETTERS
