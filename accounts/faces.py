"""Template tags that show a person the same way on every page."""

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts import looks
from accounts.models import User

SPRITE = "img/faces.svg"

register = template.Library()


@register.simple_tag
def face(look: str) -> SafeString:
    drawing, _dash, colour = (look or looks.NOBODY).partition("-")
    drawn = '<svg class="face" data-colour="{}" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(drawn, colour, static(SPRITE), drawing)


@register.simple_tag
def person(user: User) -> SafeString:
    """The face and the name, as a link if there is a profile."""
    shown = format_html("{}<bdi>{}</bdi>", face(user.look), user.shown_name)
    if not user.has_profile:
        return format_html('<span class="person">{}</span>', shown)
    url = reverse("profiles:profile", args=[user.username])
    return format_html('<a class="person" href="{}">{}</a>', url, shown)
