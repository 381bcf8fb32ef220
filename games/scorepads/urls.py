from django.urls import path

from games.scorepads import views

app_name = "scorepads"
urlpatterns = [
    path("yazboz/", views.start, name="start"),
    path("yazboz/find/", views.find, name="find"),
    path("yazboz/w/<slug:key>/", views.write, name="write"),
    path("yazboz/w/<slug:key>/change/", views.change, name="change"),
    path("yazboz/w/<slug:key>/send/", views.send, name="send"),
    path("yazboz/w/<slug:key>/terms/", views.terms, name="terms"),
    path("yazboz/w/<slug:key>/delete/", views.delete, name="delete"),
    path("yazboz/<slug:code>/", views.read, name="read"),
    path("yazboz/<slug:code>/record.json", views.record, name="record"),
    path("yazboz/<slug:code>/picture.png", views.picture, name="picture"),
]
