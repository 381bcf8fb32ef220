from django.urls import path

from accounts.newcomers import makes_guests
from games.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("puzzles/", views.first_game, name="first"),
    path("puzzles/<slug:game>/", views.next_puzzle, name="next"),
    path("puzzles/<slug:game>/<int:number>/", makes_guests(views.puzzle), name="puzzle"),
]
