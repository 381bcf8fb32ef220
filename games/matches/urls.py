from django.urls import path

from games.matches import views

app_name = "matches"
urlpatterns = [
    path("table/<slug:code>/", views.table_page, name="table"),
    path("table/<slug:code>/act/", views.act, name="act"),
    path("table/<slug:code>/arrange/", views.arrange, name="arrange"),
]
