from django.urls import path

from tournaments.views import downloads

app_name = "tournaments"
urlpatterns = [
    path("tournaments/<slug:code>/", downloads.download, {"file": "export.json"}, name="detail"),
]
