from django.urls import path

from games.replays import views

app_name = "replays"
urlpatterns = [
    path("replay/<slug:code>/", views.record, name="replay"),
    path("replay/<slug:code>/record.json", views.record, name="record"),
    path("replay/<slug:code>/verify/", views.record, name="verify"),
    path("replay/<slug:code>/review/", views.record, name="review"),
]
