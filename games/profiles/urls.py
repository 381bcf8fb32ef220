from django.urls import path

from games.profiles import views

app_name = "profiles"
urlpatterns = [
    path("me/", views.mine, name="mine"),
    path("players/", views.find, name="find"),
    path("ratings/<slug:game>/", views.ratings, name="ratings"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("players/<str:name>/points/<slug:game>/", views.ledger, name="ledger"),
    path("leaderboard/<slug:game>/", views.leaderboard, name="leaderboard"),
]
