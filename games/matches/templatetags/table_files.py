"""Has a browser fetch a table's files while its player waits, so that the start needs none."""

import re
from functools import cache

from django import template
from django.template.loader import get_template
from django.utils.safestring import SafeString

from accounts import faces
from games.matches.table.fragments import partial, render
from kagitoyna.core import icons
from kagitoyna.core.static_graph import modules_of

_STATIC = re.compile(r"{% (?:static|game_script) '([^']+)'")
_EXTENDS = re.compile(r'{% extends "([^"]+/table\.html)" %}')

register = template.Library()


@register.simple_tag
@cache
def module_preloads(name: str) -> SafeString:
    """Otherwise each level of imports costs a phone one more round trip."""
    return _links("modulepreload", list(modules_of(name)))


@register.simple_tag
def game_script(name: str, waiting: object) -> SafeString:
    """A page that waits for its round starts the script itself, when the cards come."""
    return module_preloads(name) + partial("matches/_game_script", name=name, wait=bool(waiting))


@register.simple_tag
@cache
def table_prefetches(game: str, *more_templates: str) -> SafeString:
    pages = (f"{game}/table.html", *more_templates)
    named = [name for page in pages for name in _named_in(page)]
    scripts = [each for name in named if name.endswith(".js") for each in modules_of(name)]
    others = [icons.SPRITE, faces.SPRITE, *(name for name in named if not name.endswith(".js"))]
    return SafeString(_links("modulepreload", scripts) + _links("prefetch", others))


def _named_in(page: str) -> list[str]:
    """The static files of a template, after those of the table that it extends."""
    source = get_template(page).template.source  # type: ignore[attr-defined]
    inherited = [name for parent in _EXTENDS.findall(source) for name in _named_in(parent)]
    return inherited + _STATIC.findall(source)


def _links(relation: str, names: list[str]) -> SafeString:
    return render("matches/_links", relation=relation, names=dict.fromkeys(names))
