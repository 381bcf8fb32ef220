from django.urls import include, path, re_path

from tournaments.views import bar, desk, downloads, entrant, public, seat, settings, sharing

ENTRY_ACTIONS = "enter|accept|decline|check-in|withdraw"
FILES = r"export\.json|standings\.csv|results\.csv"

of_one = [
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
