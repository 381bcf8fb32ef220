"""The one function that decides whether two names are the same."""

import unicodedata

_ANY_I = str.maketrans("İIı", "iii")


def fold(name: str) -> str:
    """All four i's are one, so that IŞIK is ışık, and IRMAK typed on any keyboard is irmak."""
    tidy = " ".join(unicodedata.normalize("NFKC", name).split())
    return tidy.translate(_ANY_I).casefold().replace("i\u0307", "i")
