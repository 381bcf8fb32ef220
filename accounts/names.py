"""What a name may hold, and the one function that decides whether two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MOST_NAME_LENGTH = 20
# Stored in seats like any other name, and so not translated.
DELETED_NAME = "Silinmiş üye"
_RESERVED = (DELETED_NAME, "KagitOyna", "Sen")
_ANY_I = str.maketrans("İIı", "iii")
_PLAIN = re.compile(r"[\w .'’-]*")
# Letters, marks and symbols by their category, but drawn as nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def fold(name: str) -> str:
    """All four i's are one, so that IŞIK is ışık, and IRMAK typed on any keyboard is irmak."""
    return tidy(name).translate(_ANY_I).casefold().replace("i\u0307", "i")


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
    if not name.isprintable() or _BLANK.search(name):
        raise ValidationError(_("A name cannot have invisible characters."))
    if re.search(r"[:/\\]", name):
        raise ValidationError(_("A name cannot have a colon or a slash."))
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
    if fold(name) in map(fold, _RESERVED):
        raise name_taken()


def name_taken() -> ValidationError:
    return ValidationError(_("That name is taken. Choose another."))
