"""A titled table as a PNG, for a chat group. It brings its font, since a server may have none."""

import hashlib
import io
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont

from kagitoyna.core.limits import Limit, address_of
from kagitoyna.core.text import one_line

MOST_ROWS = 40
# A chat cuts a preview's picture to a wide shape, which would lose the top of a long one.
PREVIEW_ROWS = 4
MOST_CHARACTERS = 130
PICTURES = Limit("pictures", 120, 60)

WIDTH, LEAST_HEIGHT = 1080, 566
EDGE, MARGIN, GAP = 20, 56, 32
TITLE_HEIGHT, ROW_HEIGHT, FOOT_HEIGHT = 150, 60, 76
LEAST_WIDE_COLUMN = 340
# As in tokens.css.
FELT, PAPER, RULE, MARK = "#14563c", "#fbf5e4", "#cdbf9c", "#f6df9f"
WOOD, INK, SOFT, TEA = "#3a2214", "#22201b", "#5a5344", "#a8321a"

Font = ImageFont.FreeTypeFont


@dataclass(frozen=True)
class Picture:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    subtitle: str = ""
    wide: int = 1  # the column that takes the spare width
    marked: Collection[int] = ()  # the rows that stand out
    footnote: str = ""


def picture_response(request: HttpRequest, picture: Picture) -> HttpResponse:
    """The caller has checked who may see it."""
    PICTURES.spend(address_of(request))
    shown = _as_shown(picture, PREVIEW_ROWS if "preview" in request.GET else MOST_ROWS)
    tag = f'"{hashlib.sha256(ascii(shown).encode()).hexdigest()[:32]}"'
    headers = {"ETag": tag, "Cache-Control": "private, no-cache"}
    response = get_conditional_response(request, etag=tag)
    return response or HttpResponse(_png(shown), "image/png", headers=headers)


def _as_shown(picture: Picture, most_rows: int) -> Picture:
    """Cut to size, and hashable."""
    more = len(picture.rows) - most_rows
    return replace(
        picture,
        title=legible(picture.title),
        subtitle=legible(picture.subtitle),
        columns=tuple(map(legible, picture.columns)),
        rows=tuple(tuple(map(legible, row)) for row in picture.rows[:most_rows]),
        marked=tuple(sorted(picture.marked)),
        footnote=_("and %(count)d more") % {"count": more} if more > 0 else picture.footnote,
    )


def legible(text: object) -> str:
    """Without what the font would draw as an empty box, such as emoji."""
    line = one_line(unicodedata.normalize("NFC", str(text)))[:MOST_CHARACTERS]
    # The font has no minus sign, and a score must keep its own.
    line = line.replace("\N{MINUS SIGN}", "-")
    return " ".join("".join(filter(_is_in_font, line)).split()) or ("?" if line else "")


@lru_cache(maxsize=4096)
def _is_in_font(character: str) -> bool:
    font = _font(24)
    return bytes(font.getmask(character)) != bytes(font.getmask("\U0010ffff"))


@cache
def _font(size: int, weight: str = "Regular") -> Font:
    path = Path(__file__).parent / "fonts" / f"NotoSans-{weight}.ttf"
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=32)
def _png(picture: Picture) -> bytes:
    lines = len(picture.rows) + 1
    height = max(LEAST_HEIGHT, EDGE + TITLE_HEIGHT + lines * ROW_HEIGHT + FOOT_HEIGHT + EDGE)
    image = Image.new("RGB", (WIDTH, height), FELT)
    pen, room = ImageDraw.Draw(image), WIDTH - 2 * MARGIN
    pen.rounded_rectangle((EDGE, EDGE, WIDTH - EDGE, height - EDGE), 18, PAPER)
    sizes = (_font(size, "Bold") for size in (52, 44))
    large = next(
        (font for font in sizes if font.getlength(picture.title) <= room), _font(36, "Bold")
    )
    pen.text((MARGIN, EDGE + 78), _fitted(picture.title, large, room), WOOD, large, "ls")
    subtitle = _fitted(picture.subtitle, _font(28), room)
    pen.text((MARGIN, EDGE + 124), subtitle, SOFT, _font(28), "ls")
    _draw_table(pen, picture, EDGE + TITLE_HEIGHT)
    foot = height - EDGE - 28
    pen.text((MARGIN, foot), picture.footnote, SOFT, _font(26), "ls")
    pen.text((WIDTH - MARGIN, foot), "KagitOyna", TEA, _font(26, "Bold"), "rs")
    image.save(stream := io.BytesIO(), "PNG", compress_level=3)
    return stream.getvalue()


def _draw_table(pen: ImageDraw.ImageDraw, picture: Picture, top: int) -> None:
    size, widths = _layout(picture)
    for number, row in enumerate([picture.columns, *picture.rows], start=-1):
        is_head, is_marked, bottom = number < 0, number in picture.marked, top + ROW_HEIGHT
        font = _font(size - 8 * is_head, "Bold" if is_head or is_marked else "Regular")
        if is_marked:
            pen.rectangle((MARGIN - 12, top + 2, WIDTH - MARGIN + 12, bottom), MARK)
        rule = (MARGIN - 12, bottom, WIDTH - MARGIN + 12, bottom)
        pen.line(rule, TEA if is_head else RULE, 3 if is_head else 1)
        left: float = MARGIN
        for at, (cell, width) in enumerate(zip(row, widths, strict=False)):
            x, anchor = (left, "ls") if at == picture.wide else (left + width, "rs")
            colour = SOFT if is_head else INK
            pen.text((x, bottom - 19), _fitted(cell, font, width), colour, font, anchor)
            left += width + GAP
        top = bottom


def _layout(picture: Picture) -> tuple[int, list[float]]:
    """The largest type that leaves the wide column its room, and each column's width in it."""
    room = WIDTH - 2 * MARGIN - GAP * (len(picture.columns) - 1)
    for size in (34, 30, 26):
        head, body = _font(size - 8, "Bold"), _font(size, "Bold")
        widths = [
            max([head.getlength(name), *(body.getlength(row[at]) for row in picture.rows)])
            for at, name in enumerate(picture.columns)
        ]
        least = min(widths[picture.wide], LEAST_WIDE_COLUMN)
        widths[picture.wide] = 0
        if sum(widths) + least <= room:
            break
    while sum(widths) + least > room:
        widths[widths.index(max(widths))] -= 8
    widths[picture.wide] = room - sum(widths)
    return size, widths


def _fitted(text: str, font: Font, width: float) -> str:
    if font.getlength(text) <= width + 1:
        return text
    while text and font.getlength(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…"
