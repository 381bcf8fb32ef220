"""Every template leaves its updates to morph.js, and gives it the ids that it goes by."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = [ROOT / "templates", *ROOT.glob("games/tables/*/templates")]
SOURCES = {
    str(path.relative_to(folder)): path.read_text()
    for folder in FOLDERS
    for path in sorted(folder.rglob("*.html"))
}
SWAP = re.compile(r'hx-swap(?:-oob)?="([^" ]*)')
INCLUDED = re.compile(r'{% include "([^"]+\.html)"')
PARTIAL = re.compile(r'"(\w+/_\w+\.html)"')
# The tags that hold something of the person's own. A template's tags may have a > in them.
HOLDER = re.compile(r'<(?:input(?![^>]*type="hidden")|select|textarea|details)\b(?:{%.*?%}|[^>])*>')


def sent_alone():
    """The templates that Python renders without a page around them, and all that they include."""
    code = (
        path.read_text()
        for package in ("accounts", "clubs", "games", "kagitoyna", "tournaments")
        for path in (ROOT / package).rglob("*.py")
    )
    names = [name for text in code for name in PARTIAL.findall(text)]
    names += [name for name in SOURCES if name.endswith("_live.html")]
    for name in names:
        names += set(INCLUDED.findall(SOURCES.get(name, ""))) - set(names)
    return SOURCES.keys() & names


def test_no_template_has_htmx_replace_what_it_could_morph():
    replacing = [
        name
        for name, source in SOURCES.items()
        if "hx-preserve" in source or {"outerHTML", "true"} & set(SWAP.findall(source))
    ]
    assert not replacing, 'use hx-swap="morph", which needs no hx-preserve'


def test_every_field_and_fold_in_a_live_part_has_an_id():
    holders = [(name, tag) for name in sent_alone() for tag in HOLDER.findall(SOURCES[name])]
    assert {"tournaments/_own.html", "tournaments/_bar.html", "rooms/_seats.html"} <= dict(
        holders
    ).keys()
    assert [(name, tag) for name, tag in holders if ' id="' not in tag] == []
