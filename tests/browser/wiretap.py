import asyncio
import re
from collections import Counter

REQUEST = re.compile(rb"(GET|POST) (/[^ ?]*)\S* HTTP/1.1\r\n")


class Wiretap:
    """Stands between one browser and the site, and counts the requests that pass."""

    def __init__(self, site, call):
        self.site, self.requests, self.sockets = site, Counter(), []
        self.lets_sockets_through = True
        server = call(asyncio.start_server(self._relay, "127.0.0.1"))
        self.port = server.sockets[0].getsockname()[1]

    async def cut_sockets(self):
        while self.sockets:
            self.sockets.pop().transport.abort()

    async def _relay(self, reader, writer):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.site.port)

        async def carry(source, sink):
            while data := await source.read(65536):
                if source is reader and (found := REQUEST.match(data)):
                    self.requests[f"{found[1].decode()} {found[2].decode()}"] += 1
                    if found[2].startswith(b"/ws/"):
                        if not self.lets_sockets_through:
                            break
                        self.sockets.append(writer)
                sink.write(data)
            sink.close()

        both = carry(reader, to_site), carry(from_site, writer)
        await asyncio.gather(*both, return_exceptions=True)
