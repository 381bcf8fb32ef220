"""Has a browser fetch a table's files while its player waits, so that the start needs none."""

import re
from functools import cache

from django import template
from django.template.loader import get_template
from django.utils.safestring import SafeString

from games.matches.table.fragments import render
from kagitoyna.core.static_graph import modules_of

_STATIC = re.compile(r"{% static '([^']+)' %}")

register = template.Library()


@register.simple_tag
@cache
def module_preloads(name: str) -> SafeString:
    """Otherwise each level of imports costs a phone one more round trip."""
    return _links("modulepreload", list(modules_of(name)))


@register.simple_tag
@cache
def table_prefetches(game: str, *more_templates: str) -> SafeString:
    pages = ("matches/table.html", f"{game}/table.html", "matches/_icon.html")
    sources = (get_template(name).template.source for name in (*pages, *more_templates))  # type: ignore[attr-defined]
    named = [name for source in sources for name in _STATIC.findall(source)]
    scripts = [each for name in named if name.endswith(".js") for each in modules_of(name)]
    others = [name for name in named if not name.endswith(".js")]
    return SafeString(_links("modulepreload", scripts) + _links("prefetch", others))


def _links(relation: str, names: list[str]) -> SafeString:
    return render("matches/_links", relation=relation, names=dict.fromkeys(names))
