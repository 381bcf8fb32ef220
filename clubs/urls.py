from django.urls import URLPattern, URLResolver, include, path, re_path

from accounts.newcomers import makes_guests
from clubs.views import club, events, members, seasons, table

of_a_season = [
    path("", seasons.season, name="season"),
    path("settings/", seasons.edit, name="edit_season"),
    path("delete/", seasons.delete, name="delete_season"),
    path("table.png", seasons.picture, name="season_picture"),
    re_path(r"^table\.(?P<kind>csv|xlsx)\Z", seasons.download, name="season_file"),
]
of_an_event = [
    path("", events.edit, name="event"),
    path("entrants/", events.entrants, name="entrants"),
    path("event.ics", events.event_calendar, name="event_calendar"),
]
of_a_club: list[URLPattern | URLResolver] = [
    path("", club.front, name="club"),
    path("settings/", club.edit, name="edit"),
    path("close/", club.close, name="close"),
    path("join/", members.join, name="join"),
    path("leave/", members.leave, name="leave"),
    path("members/", members.listing, name="members"),
    path("members/add/", members.take_names, name="import"),
    path("members/<int:member_id>/", members.member_page, name="member"),
    re_path(rf"^members/(?P<action>{'|'.join(members.ACTIONS)})/\Z", members.act, name="manage"),
    path("table/", table.page, name="table"),
    path("table/sit/", makes_guests(table.sit), name="sit"),
    path("table/rules/", table.house_rules, name="house_rules"),
    path("events/", events.listing, name="events"),
    path("events/new/", events.create, name="new_event"),
    path("events/<slug:event_code>/", include(of_an_event)),
    path("calendar.ics", events.calendar, name="calendar"),
    path("seasons/", seasons.listing, name="seasons"),
    path("seasons/new/", seasons.edit, name="new_season"),
    path("seasons/<slug:season_code>/", include(of_a_season)),
]

app_name = "clubs"
urlpatterns = [
    path("clubs/", club.listing, name="list"),
    path("clubs/new/", club.found, name="found"),
    path("clubs/<slug:code>/", include(of_a_club)),
]
