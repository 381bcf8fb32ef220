from django.urls import path

from accounts.newcomers import makes_guests
from games.daily import views

app_name = "daily"
urlpatterns = [
    path("daily/", views.first_game, name="first"),
    path("daily/<slug:game>/", makes_guests(views.present), name="today"),
    path("daily/<slug:game>/<slug:when>/", makes_guests(views.past), name="day"),
]
