"""Static files for a site without nginx. They pass no middleware and wait in no lane."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.handlers.asgi import ASGIHandler
from servestatic import ServeStaticASGI

Message = dict[str, Any]
Application = Callable[..., Awaitable[None]]

CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}


class StaticFiles(ServeStaticASGI):
    """Keeps each whole file that it has sent, since reading one again would take a thread."""

    def __init__(self, pages: Application) -> None:
        super().__init__(
            pages,
            settings.STATIC_ROOT,
            settings.STATIC_URL,
            add_headers_function=_forbid_sniffing,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        )
        self.kept: dict[tuple[str, bool, bool], list[Message]] = {}

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        if scope["path"] not in self.files or scope["method"] != "GET" or CONDITIONS & set(headers):
            await super().__call__(scope, receive, send)
            return
        accepted = headers.get(b"accept-encoding", b"")
        key = scope["path"], b"gzip" in accepted, b"br" in accepted
        if key not in self.kept:
            messages: list[Message] = []

            async def keep(message: Message) -> None:
                messages.append(message)

            await super().__call__(scope, receive, keep)
            whole = b"".join(message["body"] for message in messages[1:])
            self.kept[key] = [messages[0], {"type": "http.response.body", "body": whole}]
        for message in self.kept[key]:
            await send(message)


def before(pages: ASGIHandler) -> Application:
    """With DEBUG the files are not collected, and are read from their apps."""
    return ASGIStaticFilesHandler(pages) if settings.DEBUG else StaticFiles(pages)


def _forbid_sniffing(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
