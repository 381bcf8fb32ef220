"""Brings the Turkish catalogue up to date with the source, and compiles it."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

from games.bots import bots_of
from games.rules import GAMES

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "kagitoyna/locale/tr/LC_MESSAGES/django.po"
COMPILED = SOURCE.with_suffix(".mo")
KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}


def stored() -> Catalog:
    with SOURCE.open("rb") as file:
        return read_po(file)


def updated() -> Catalog:
    """Every message of the source, with the translation that the catalogue has for it."""
    old = stored()
    new = Catalog(
        locale="tr",
        project="KagitOyna",
        version="",
        header_comment="# The Turkish of KagitOyna. bin/messages updates and compiles this file.",
        creation_date=old.creation_date,
        revision_date=old.creation_date,
        msgid_bugs_address=" ",
        last_translator="KagitOyna",
        language_team="Turkish",
        fuzzy=False,
    )
    for text, context in _messages():
        known = old.get(text, context)
        new.add(text, known.string if known else None, context=context)
    return new


def compiled(catalogue: Catalog) -> bytes:
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def untranslated(catalogue: Catalog) -> list[str]:
    return [
        str(message.id) for message in catalogue if message.id and not any(message.string or "")
    ]


def save(catalogue: Catalog) -> None:
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=100, sort_output=True, no_location=True)
    COMPILED.write_bytes(compiled(stored()))


def _messages() -> Iterator[tuple[str | tuple[str, ...], str | None]]:
    for code in _sources():
        for _line, text, _comments, context in extract("python", io.BytesIO(code), KEYWORDS):
            yield text, context
    # The bots know nothing of Django, so the coach's reasons are not marked in their source.
    for game in GAMES:
        yield from ((reason, None) for reason in bots_of(game).REASONS.values())


def _sources() -> Iterator[bytes]:
    if not settings.configured:
        settings.configure()
    for package in ("accounts", "clubs", "games", "kagitoyna", "tournaments"):
        yield from (path.read_bytes() for path in sorted((ROOT / package).rglob("*.py")))
    for path in sorted([*ROOT.glob("templates/**/*.*"), *ROOT.glob("games/tables/**/*.html")]):
        # Python's tokenizer would take the page's indentation for its own.
        lines = templatize(path.read_text(encoding="utf-8")).splitlines()
        yield "\n".join(line.strip() for line in lines).encode()


if __name__ == "__main__":
    current = updated()
    save(current)
    for missing in untranslated(current):
        print("No Turkish for:", missing)
    sys.exit(bool(untranslated(current)))
