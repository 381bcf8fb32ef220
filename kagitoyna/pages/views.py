from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.matches.table.words import compass
from games.rules import GAMES

WALNUT = "#3a2214"
BAIZE = "#14563c"
# A browser would otherwise ask for the manifest and the worker again with every page.
KEPT_SECONDS = 3600


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    order = ", ".join(compass(GAMES[game].seats).values())
    context = {"game": GAMES[game], "order": order}
    return render(request, f"{game}/rules.html", context)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Rendered without the request: the browser keeps it, so it holds nothing of the person."""
    return HttpResponse(render_to_string("pages/offline.html"))


@require_safe
@cache_control(max_age=KEPT_SECONDS)
def service_worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("pages/service_worker.js"), "text/javascript")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("img/icon-192.png"))


@require_safe
@cache_control(max_age=KEPT_SECONDS)
def manifest(request: HttpRequest) -> HttpResponse:
    bitmaps = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "KagitOyna",
        "short_name": "KagitOyna",
        "description": _("Yanık and İhaleli Batak"),
        "start_url": reverse("pages:home"),
        "display": "standalone",
        "theme_color": WALNUT,
        "background_color": BAIZE,
        "icons": [*bitmaps, {"src": static("img/icon.svg"), "sizes": "any"}],
        "shortcuts": [
            {"name": game.title, "url": reverse("rooms:quick", args=[game.name])}
            for game in GAMES.values()
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")
