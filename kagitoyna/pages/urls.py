from django.urls import path
from django.views.generic import TemplateView

from kagitoyna.pages import home, news, views

app_name = "pages"
urlpatterns = [
    path("", home.page, name="home"),
    path("rules/<slug:game>/", views.rules, name="rules"),
    path("privacy/", TemplateView.as_view(template_name="pages/privacy.html"), name="privacy"),
    path("terms/", TemplateView.as_view(template_name="pages/terms.html"), name="terms"),
    path("news/", news.latest, name="news"),
    path("offline/", views.offline, name="offline"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("favicon.ico", views.favicon, name="favicon"),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="pages/robots.txt", content_type="text/plain"),
        name="robots",
    ),
]
