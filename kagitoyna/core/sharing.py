"""Template tags for passing a page on: its address, QR code, share button and link preview."""

import zlib

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from kagitoyna.core import addresses
from kagitoyna.core.qr import svg

register = template.Library()


@register.simple_tag(takes_context=True)
def absolute(context: template.Context, path: str) -> str:
    return addresses.absolute(context["request"], path)


@register.filter
def bare(link: str) -> str:
    """As one would type it."""
    return link.partition("://")[2].removesuffix("/")


@register.simple_tag(takes_context=True)
def qr(context: template.Context, path: str) -> str:
    named = format_html('<svg role="img" aria-label="{}" ', _("QR code"))
    return mark_safe(svg(absolute(context, path)).replace("<svg ", named, 1))


@register.simple_tag(takes_context=True)
def share(
    context: template.Context,
    path: str,
    title: str,
    picture: str = "",
    label: str = "",
    note: str = "",
    kind: str = "",
) -> str:
    """A button that opens the sheet of share.js. With no `path`, it offers only the picture."""
    data = {
        "link": absolute(context, path) if path else "",
        "title": title,
        "picture": picture or "",
        "note": note,
    }
    return format_html(
        '<button type="button" class="button {}" data-share{}>{}</button>',
        kind,
        format_html_join("", ' data-{}="{}"', data.items()),
        label or _("Share"),
    )


@register.simple_tag(takes_context=True)
def preview(context: template.Context, title: str, description: str, picture: str = "") -> str:
    """What a chat shows for a link. Its server fetches the page as a stranger."""
    tags = {
        "og:site_name": "KagitOyna",
        "og:type": "website",
        "og:title": title,
        "og:description": description,
    }
    if picture:
        # A chat keeps a picture by its address, so new scores need a new one.
        picture += f"?preview={zlib.crc32(str(description).encode()):x}"
    # The pages of some failures are rendered without their request.
    if "request" in context:
        tags["og:image"] = absolute(context, picture or static("img/icon-512.png"))
    return format_html(
        '{}<meta name="twitter:card" content="{}">',
        format_html_join("", '<meta property="{}" content="{}">', tags.items()),
        "summary_large_image" if picture else "summary",
    )
