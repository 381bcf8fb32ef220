from django.urls import path

from games.disputes import views

app_name = "disputes"
urlpatterns = [
    path("disputes/", views.mine, name="mine"),
    path("disputes/<slug:code>/", views.case_page, name="case"),
    path("disputes/<slug:code>/file/", views.file, name="file"),
    path("disputes/<slug:code>/answer/<int:question_id>/", views.answer, name="answer"),
    path("disputes/<slug:code>/appeal/", views.appeal, name="appeal"),
]
