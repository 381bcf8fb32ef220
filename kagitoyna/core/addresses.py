"""The address that somebody else's phone should open."""

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# These mean "this machine" to whoever reads them.
OWN_NAMES = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def absolute(request: HttpRequest, path: str) -> str:
    """Under `serve --lan`, the organiser may be on localhost, which no other phone can reach."""
    name, port = split_domain_port(request.get_host())
    if settings.LAN_ADDRESS and name in OWN_NAMES:
        return f"{request.scheme}://{settings.LAN_ADDRESS}{port and ':'}{port}{path}"
    return request.build_absolute_uri(path)
