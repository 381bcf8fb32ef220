"""What one cell says: a name, a heading, a title or something else."""

import re
import unicodedata
from enum import Enum, auto

from games import catalogue
from kagitoyna.rosters.names import same_key

_MARK = re.compile(
    r"(?:\(?\d{1,4}(?:\s?[-–—.):/\u20e3]+|(?=\s))|[-–—•·▪●◦>]|\*(?=\s))\s*(?=\D|$)",
)
_PHONE = re.compile(r"[\s(:,–-]*\+?\(?\d(?:[ ().-]{0,2}\d){9,13}\)?$")
_BOLD = re.compile(r"([*_])(.+)\1")
_BETWEEN_PARTNERS = re.compile(r"\s[-–—]|[-–—]\s|[/&+,;]|\s(?:ve|ile|and)\s", re.IGNORECASE)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


# Without Turkish letters, as `_words` gives them.
_FIRST = _any_of("ad(i|iniz|lar|lari)? isim(ler|leri)? ismi(niz)? names? first(name)? given")
_LAST = _any_of("soyad(i|iniz)? soyis(im|mi|miniz) surname last(name)? family")
_BOTH = _any_of("adi?soyadi? isimsoyisim fullname")
_PERSON = _any_of(
    "(oyuncu|katilimci|yarismaci|sporcu)(lar|n[iu]n)? (uye|ogrenci|kisi)(ler|nin)? es(i|inin)? "
    "orta(k|gi) (player|member|participant|entrant|partner)s?"
)
_FILLER = _any_of("ve and full tam birinci ikinci a b s [12]")
_TITLE = _any_of(
    r"liste(si)? turnuva\w* lig(i)? kulu(p|bu) derne(k|gi) gecesi sezon(u)? uyeler\w* oyuncular\w* "
    r"katilimcilar\w* katilanlar gelenler gelecekler yedekler "
    "list tournament league club season members players entrants " + " ".join(catalogue.NAMES)
)
_TOTAL = re.compile(r"(genel |ara |grand )?(toplam|total)\b.*")


class Heading(Enum):
    FIRST_NAME = auto()
    LAST_NAME = auto()
    FULL_NAME = auto()
    PERSON = auto()


def is_marked(cell: str) -> bool:
    """It is, or begins with, a row number or a bullet."""
    return bool(_MARK.match(_without_emoji(cell) + " "))


def name_in(cell: str) -> str:
    """Without the number before it, or the telephone and ticks after it."""
    text = _without_emoji(cell)
    if mark := _MARK.match(text):
        text = text[mark.end() :]
    text = _without_emoji(_PHONE.sub("", text)).strip(" ,;")
    return bold[2].strip() if (bold := _BOLD.fullmatch(text)) else text


def partners_in(name: str) -> tuple[str, ...]:
    parts = _BETWEEN_PARTNERS.split(name)
    # A bare hyphen is also part of some surnames, so it comes last.
    return tuple(part.strip() for part in (parts if len(parts) > 1 else name.split("-")))


def could_be_name(cell: str) -> bool:
    name = name_in(cell)
    is_address = re.search(r"\S@\S+\.|://", name)
    is_amount = re.fullmatch(r"[\d.,]+ ?\w{0,3}|[A-Z]{1,3}-?\d+|True|False", name)
    # The number of "150 TL" has gone from `name`, as a row's number would.
    is_currency = name.upper() in ("TL", "LIRA", "LİRA")
    return any(char.isalpha() for char in name) and not (is_address or is_amount or is_currency)


def heading_in(cell: str) -> Heading | None:
    """None for the names of other things, such as "Baba adı" and "Takım adı"."""
    words = _words(re.sub(r"\(.*\)", "", cell))
    kinds = (_FIRST, _LAST, _BOTH, _PERSON, _FILLER)
    if not all(any(kind.fullmatch(word) for kind in kinds) for word in words):
        return None
    first, last, both, person = (any(map(kind.fullmatch, words)) for kind in kinds[:4])
    # In "last name", the second word is not a first name.
    if last and not (first and "name" not in words):
        return Heading.LAST_NAME
    if both or last:
        return Heading.FULL_NAME
    return Heading.FIRST_NAME if first else Heading.PERSON if person else None


def is_title(cell: str) -> bool:
    is_label = cell.endswith(":") or cell.startswith("#")
    return is_label or any(map(_TITLE.fullmatch, _words(cell)))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(same_key(cell)))


def _words(cell: str) -> list[str]:
    letters = unicodedata.normalize("NFD", same_key(cell))
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+|\d+", plain.replace("soy ad", "soyad").replace("soy is", "soyis"))


def _without_emoji(text: str) -> str:
    around = {char for char in text if unicodedata.category(char) in ("So", "Sk", "Cf", "Cn")}
    return text.strip("".join(around - {"\ufffd"}) + " ")
