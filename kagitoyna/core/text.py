"""What is kept of a line that a person types."""

import re
import unicodedata

_ALPHABET = " 0123456789abcçdefgğhıijklmnoöpqrsştuüvwxyz"
_JOINERS = "\u200c\u200d"
# Emoji (newer ones are unassigned in Python's tables), their modifiers, and letters without case.
_JOINABLE = {"So", "Sm", "Sk", "Cn", "Mn", "Lo"}
_REGIONS_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f)")
# Letters that a search takes for each other, so that any keyboard finds any name.
ALIKE = ("iıîIİÎ", "sşSŞ", "cçCÇ", "gğGĞ", "oöOÖ", "uüûUÜÛ", "aâAÂ")


def one_line(text: str) -> str:
    """With single spaces, and without marks that are invisible or turn the text around."""
    return " ".join(visible(" ".join(text.split())).split())


def visible(text: str) -> str:
    """The marks that make one emoji out of several, or shape a joined script, stay."""
    parts = _REGIONS_FLAG.split(text)
    parts[::2] = [
        "".join(char for at, char in enumerate(part) if _shows(part, at)) for part in parts[::2]
    ]
    return "".join(parts)


def _shows(text: str, at: int) -> bool:
    if text[at] in _JOINERS and 0 < at < len(text) - 1:
        return {unicodedata.category(text[at + step]) for step in (-1, 1)} <= _JOINABLE
    return unicodedata.category(text[at]) not in ("Cc", "Cf", "Cs")


def alphabetical(name: str) -> tuple[tuple[int, ...], str]:
    """A key for the order of the Turkish alphabet, in which ç follows c and ı comes before i."""
    places = []
    for char in name.replace("I", "ı").replace("İ", "i").lower():
        plain = char if char in _ALPHABET else unicodedata.normalize("NFD", char)[0]
        if plain in _ALPHABET:
            places.append(_ALPHABET.index(plain))
        elif plain.isalpha():
            places.append(len(_ALPHABET) + ord(plain))
    return tuple(places), name


def any_spelling(word: str) -> str:
    """A pattern that SQLite and PostgreSQL read alike, whatever their locale."""

    def pattern(letter: str) -> str:
        cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
        alike = next((group for group in ALIKE if letter in group), "".join(sorted(cases)))
        return f"[{alike}]" if letter.isalpha() else re.escape(letter)

    # Lower-casing İ outside Turkey leaves a dot of its own behind the i.
    return "".join(pattern(letter) for letter in word if letter not in "\0\u0307")
