from django.urls import path

from games.disputes import views
from games.disputes.conduct import views as conduct

app_name = "disputes"
urlpatterns = [
    path("disputes/", views.mine, name="mine"),
    path("disputes/<slug:code>/", views.case_page, name="case"),
    path("disputes/<slug:code>/file/", views.file, name="file"),
    path("disputes/<slug:code>/answer/<int:question_id>/", views.answer, name="answer"),
    path("disputes/<slug:code>/appeal/", views.appeal, name="appeal"),
    path("reports/name/<int:user_id>/", conduct.report_name, name="report_name"),
    path("reports/tournament/<slug:code>/", conduct.report_tournament, name="report_tournament"),
    path("reports/club/<slug:code>/", conduct.report_club, name="report_club"),
    path("reports/<int:case_id>/", conduct.case_page, name="conduct_case"),
    path("reports/<int:case_id>/appeal/", conduct.appeal, name="conduct_appeal"),
]
