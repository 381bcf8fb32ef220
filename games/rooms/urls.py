from django.urls import path

from accounts.newcomers import makes_guests
from games.rooms.views import chat, lobby, queue, quick, room

app_name = "rooms"
urlpatterns = [
    path("play/<slug:game>/", makes_guests(quick.quick_play), name="quick"),
    path("play/<slug:game>/now/", makes_guests(queue.play_now), name="play_now"),
    path("learn/<slug:game>/", makes_guests(quick.learn), name="learn"),
    path("opponents/", queue.choose, name="find"),
    path("opponents/waiting/", queue.line, name="queue_line"),
    path("opponents/<slug:code>/meanwhile/", queue.step_out, name="meanwhile"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("rooms/new/", makes_guests(lobby.create), name="create"),
    path("rooms/<slug:code>/", room.room_page, name="room"),
    path("rooms/<slug:code>/<slug:action>/", makes_guests(room.act), name="act"),
    path("table/<slug:code>/rematch/", lobby.rematch, name="rematch"),
    path("table/<slug:code>/quit/", quick.give_up, name="quit"),
    path("table/<slug:code>/chat/", chat.lines, name="chat"),
    path("table/<slug:code>/chat/mute/<int:seat>/", chat.mute, name="mute"),
]
