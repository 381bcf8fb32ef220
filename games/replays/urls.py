from django.urls import path

from games.replays.views import coach, replay, result

app_name = "replays"
urlpatterns = [
    path("replay/<slug:code>/", replay.page, name="replay"),
    path("replay/<slug:code>/film/", replay.film, name="film"),
    path("replay/<slug:code>/record.json", replay.record, name="record"),
    path("replay/<slug:code>/result/", result.page, name="result"),
    path("replay/<slug:code>/result.png", result.picture, name="picture"),
    path("replay/<slug:code>/verify/", replay.verify, name="verify"),
    path("replay/<slug:code>/review/", coach.review, name="review"),
    path("replay/<slug:code>/review/lessons/", coach.lessons, name="lessons"),
    path("replay/<slug:code>/review/<int:deal>/<int:move>/", coach.retry, name="retry"),
    path("table/<slug:code>/hint/", coach.hint, name="hint"),
]
