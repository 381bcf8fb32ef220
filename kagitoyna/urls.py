from django.contrib import admin
from django.urls import include, path

from kagitoyna.health import healthz, metrics_page
from kagitoyna.maintenance.views import banner

handler400 = "kagitoyna.failures.bad_request"
handler500 = "kagitoyna.failures.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics_page, name="metrics"),
    path("maintenance/", banner, name="maintenance"),
    path("admin/", admin.site.urls),
    path("", include("kagitoyna.pages.urls")),
    path("", include("accounts.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.rooms.urls")),
    path("", include("games.profiles.urls")),
    path("", include("games.replays.urls")),
    path("", include("games.disputes.urls")),
    path("", include("tournaments.urls")),
]
