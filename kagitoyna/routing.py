import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.urls import re_path

django.setup(set_prefix=False)

# These need the apps loaded.
# ruff: noqa: E402
from accounts.sockets import NewsSocket, PageSocket, UnknownSocket
from games.matches.socket import TableSocket
from games.rooms.lobby_socket import LobbySocket
from kagitoyna.runtime import static_files
from kagitoyna.runtime.pages import Pages
from kagitoyna.runtime.proxy import BehindProxies
from tournaments.views.seat_socket import SeatSocket

pages = static_files.before(Pages())

socket_routes = [
    re_path(r"^ws/table/(?P<code>[a-z0-9]{1,16})/$", TableSocket.as_asgi(), name="table"),
    re_path(r"^ws/seat/(?P<code>[a-z0-9]{1,16})/$", SeatSocket.as_asgi(), name="seat"),
    re_path(r"^ws/page/(?P<token>[-.:A-Za-z0-9_]+)/$", PageSocket.as_asgi(), name="page"),
    re_path(r"^ws/lobby/(?P<game>[-a-z0-9]{1,16})/$", LobbySocket.as_asgi(), name="lobby"),
    re_path(r"^ws/news/$", NewsSocket.as_asgi(), name="news"),
    re_path(r"", UnknownSocket.as_asgi(), name="unknown"),
]

application = BehindProxies(
    ProtocolTypeRouter(
        {"http": pages, "websocket": SessionMiddlewareStack(URLRouter(socket_routes))}
    )
)
