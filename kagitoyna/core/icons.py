"""`{% icon "name" %}`: one of the line drawings in img/icons.svg."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

SPRITE = "img/icons.svg"

register = template.Library()


@register.simple_tag
def icon(name: str) -> SafeString:
    drawn = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(drawn, static(SPRITE), name)
