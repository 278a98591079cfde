"""Waitress, which holds a request's whole body before Django sees it, and so meets a full disk first."""

import json
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server
from waitress.utilities import Error

from plagcheck import disk


class DiskFull(Error):
    def __init__(self, is_for_api: bool) -> None:
        super().__init__(str(disk.IS_FULL))
        self.is_for_api = is_for_api

    def to_response(self, ident: str | None = None) -> Any:
        kind = "application/json" if self.is_for_api else "text/plain; charset=utf-8"
        body = json.dumps({"detail": self.body}) if self.is_for_api else self.body
        return "507 Insufficient Storage", [("Content-Type", kind)], body.encode()


class Body(OverflowableBuffer):
    """Drops what there is no room for. A browser shows no answer until it has sent everything."""

    is_dropped = False

    def append(self, s: bytes) -> None:
        if self.is_dropped:
            return
        try:
            if self.overflowed:
                disk.require_room()
            super().append(s)
        except OSError:
            self.is_dropped = True
            with suppress(OSError):
                self.close()
            self.buf, self.strbuf = None, b""


class Parser(HTTPRequestParser):
    path: str
    body: Body | None = None

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = self.body = Body(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.completed and self.body is not None and self.body.is_dropped:
            self.error = DiskFull(is_for_api=self.path.startswith("/api/"))
        return consumed


class Channel(HTTPChannel):
    parser_class = Parser


def create(host: str, port: int) -> BaseWSGIServer | MultiSocketServer:
    from plagcheck.wsgi import application

    listeners: dict[int, Any] = {}
    server = create_server(application, listeners, host=host, port=port, **settings.WEB_SERVER)
    for listener in listeners.values():
        listener.channel_class = Channel
    return server
