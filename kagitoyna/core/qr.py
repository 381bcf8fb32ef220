"""QR codes as SVG, which prints sharply at any size."""

from functools import lru_cache

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from kagitoyna.core.addresses import absolute
from kagitoyna.core.limits import Limit, address_of

MOST_PATH_LENGTH = 200
CODES = Limit("qr-codes", 600, 60)


@lru_cache(maxsize=512)
def svg(link: str) -> str:
    # Level M still reads from a slip that has been folded or has had tea on it.
    code = segno.make_qr(link, error="m")
    drawn = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return drawn.replace(
        "<svg ", '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" ', 1
    )


@require_safe
def image(request: HttpRequest) -> HttpResponse:
    """For the share sheet, so that a page pays for no code until one is wanted."""
    path = request.GET.get("path", "/")
    is_ours = path.startswith("/") and not path.startswith(("//", "/\\"))
    if not (is_ours and path.isascii() and path.isprintable() and len(path) <= MOST_PATH_LENGTH):
        raise Http404
    CODES.spend(address_of(request))
    response = HttpResponse(svg(absolute(request, path)), "image/svg+xml")
    patch_cache_control(response, private=True, max_age=60)
    return response
