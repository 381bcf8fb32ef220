from django.contrib import admin
from django.urls import include, path

from kagitoyna.core import qr
from kagitoyna.maintenance.views import banner
from kagitoyna.runtime.health import healthz, metrics_page

handler400 = "kagitoyna.core.failures.bad_request"
handler500 = "kagitoyna.core.failures.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics_page, name="metrics"),
    path("maintenance/", banner, name="maintenance"),
    path("qr.svg", qr.image, name="qr"),
    path("admin/", admin.site.urls),
    path("", include("kagitoyna.pages.urls")),
    path("", include("accounts.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.rooms.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.scorepads.urls")),
    path("", include("games.disputes.urls")),
    path("", include("tournaments.urls")),
    path("", include("clubs.urls")),
]
