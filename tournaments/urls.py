from django.urls import include, path, re_path

from tournaments.views import bar, desk, downloads, entrant, public, seat, settings, sharing
from tournaments.views.real_cards import acts, people, prints, tables

ENTRY_ACTIONS = "enter|accept|decline|check-in|withdraw"
ID = "[0-9]{1,18}"
FILES = r"export\.json|standings\.csv|results\.csv"

with_real_cards = [
    path("name/", people.own_name, name="own_name"),
    re_path(rf"^print/(?P<what>{'|'.join(prints.FOR_ALL)})/\Z", prints.sheet, name="print"),
    path("desk/slips/", prints.slips, name="slips"),
    path("desk/list/", people.add_list, name="add_list"),
    re_path(rf"^desk/people/(?P<person_id>{ID})/\Z", people.person, name="person"),
    re_path(rf"^desk/tables/(?P<table_id>{ID})/\Z", tables.result, name="result"),
    path("desk/seats/", tables.seats, name="seats"),
    re_path(rf"^desk/room/(?P<action>{'|'.join(acts.ACTIONS)})/\Z", acts.act, name="room"),
]

of_one = [
    *with_real_cards,
    path("", public.detail, name="detail"),
    path("standings.png", sharing.picture, name="picture"),
    path("projector/", public.projector, name="projector"),
    re_path(rf"^(?P<file>{FILES})\Z", downloads.download, name="download"),
    re_path(rf"^(?P<action>{ENTRY_ACTIONS})/\Z", entrant.act, name="entry"),
    path("seat/", seat.seat, name="seat"),
    path("seed/", entrant.seed, name="seed"),
    path("call/", entrant.call, name="call"),
    path("desk/", desk.desk, name="desk"),
    path("desk/settings/", settings.edit, name="edit"),
    re_path(rf"^desk/(?P<action>{'|'.join(desk.ACTIONS)})/\Z", desk.act, name="organise"),
]

app_name = "tournaments"
urlpatterns = [
    re_path(r"^[tT]/(?P<short_code>[0-9A-Za-z]{1,16})/?\Z", public.short, name="short"),
    path("tournaments/", public.listing, name="list"),
    path("tournaments/new/", settings.create, name="create"),
    path("tournaments/rules/", public.rules, name="rules"),
    path("tournaments/bar/<slug:match_code>/", bar.bar, name="bar"),
    path("tournaments/<slug:code>/", include(of_one)),
]
