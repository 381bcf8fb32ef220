from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.core.asgi import get_asgi_application
from django.urls import re_path

from kagitoyna.bad_input import Request
from kagitoyna.proxy import BehindProxies

pages = get_asgi_application()
pages.request_class = Request

from games.matches.consumer import TableSocket  # noqa: E402  (needs the apps loaded)
from kagitoyna.sockets import PageSocket, UnknownSocket  # noqa: E402

socket_routes = [
    re_path(r"^ws/table/(?P<code>[a-z0-9]{1,16})/$", TableSocket.as_asgi(), name="table"),
    re_path(r"^ws/page/(?P<token>[-.:A-Za-z0-9_]+)/$", PageSocket.as_asgi(), name="page"),
    re_path(r"", UnknownSocket.as_asgi(), name="unknown"),
]

application = BehindProxies(
    ProtocolTypeRouter(
        {"http": pages, "websocket": SessionMiddlewareStack(URLRouter(socket_routes))}
    )
)
