"""Uvicorn's HTTP protocol, with a bound on what connections may hold and for how long.

One sweep a second takes the place of the timer that uvicorn sets for every request.
"""

import asyncio
import socket
import sys
from collections import Counter
from contextlib import suppress
from typing import cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

CONNECTIONS = 3_000
IDLE_SECONDS = 10
"""How long a connection may wait for the next request's headers."""
STALLED_SECONDS = 30
"""How long a body or a reply may make no progress."""
HEADER_BYTES = 64 * 1024
UNREAD_BYTES = 64 * 1024 * 1024
_KERNEL_BYTES = 128 * 1024
_BUFFERED_BYTES = 16 * 1024
_PIPELINED = 100
_OTHER_FILES = 200
_OTHER_SOCKETS = 32
_CLOSING_SECONDS = 2
_SELECT_SOCKETS = 512
"""The most sockets that Python's `select` takes on Windows."""


class _BufferedTransport:
    """A transport whose small writes are sent together when this turn of the event loop is over.

    A reply's head and body then take one system call. A busy server also works out all the replies
    of a turn before it enters the kernel, which saves a sixth of a small call.
    """

    __slots__ = ("_held", "abort", "get_write_buffer_size", "is_closing", "real")

    def __init__(self, real: asyncio.Transport) -> None:
        self.real, self._held = real, b""
        self.abort, self.is_closing = real.abort, real.is_closing
        self.get_write_buffer_size = real.get_write_buffer_size

    def write(self, data: bytes) -> None:
        if not self._held:
            _connections.flush_soon(self)
        self._held += data
        # Only the real transport can tell a fast writer to pause.
        if len(self._held) > _BUFFERED_BYTES:
            self.flush()

    def flush(self) -> None:
        data, self._held = self._held, b""
        if data and not self.is_closing():
            self.real.write(data)

    def close(self) -> None:
        self.flush()
        self.real.close()


class GuardedProtocol(HttpToolsProtocol):
    """The methods that every request passes through avoid `super`, which is slow in Python 3.11."""

    # Python stops optimising an object's attributes once it has more than 30 in its dictionary.
    __slots__ = ("_stall_seconds", "_unparsed", "_unsent", "has_read", "quiet_seconds")

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = cast(asyncio.Transport, _BufferedTransport(transport))
        self.quiet_seconds = self._unparsed = self._unsent = 0
        self._stall_seconds, self.has_read = STALLED_SECONDS, False
        # Otherwise the kernel buffers megabytes, and a slow reader looks stalled for minutes.
        with suppress(AttributeError, OSError):
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _KERNEL_BYTES)
        _connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _connections.remove(self)

    def data_received(self, data: bytes) -> None:
        self._unparsed += len(data)
        while data:
            try:
                self.parser.feed_data(data)
                break
            except HttpParserUpgrade as offer:
                if self.parser.get_method() == b"CONNECT":
                    return self.send_400_response("This is no proxy.")
                data = self._decline_upgrade() + data[offer.args[0] :]
            except HttpParserError:
                return self.send_400_response("Invalid HTTP request received.")
        if self._unparsed > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")
        return None

    def _should_upgrade(self) -> bool:
        """Uvicorn asks this of a request that offers an upgrade. True keeps it from starting."""
        return True

    def _decline_upgrade(self) -> bytes:
        """Start a new parser, and give the request's head without its offer, to be parsed again.

        Java and curl offer HTTP/2 this way, and the parser would take the body for that protocol.
        """
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(lines))

    def on_headers_complete(self) -> None:
        self.quiet_seconds = self._unparsed = 0
        if len(self.pipeline) > _PIPELINED:
            raise OverflowError("The parser answers this with a 400.")
        HttpToolsProtocol.on_headers_complete(self)

    def on_body(self, body: bytes) -> None:
        self.quiet_seconds = self._unparsed = 0
        HttpToolsProtocol.on_body(self, body)

    def on_response_complete(self) -> None:
        self.quiet_seconds = 0
        if self.pipeline:
            super().on_response_complete()
        elif not self.transport.is_closing():
            self.flow.resume_reading()

    def pause_writing(self) -> None:
        super().pause_writing()
        _connections.hold_unread(self)

    def resume_writing(self) -> None:
        self.quiet_seconds, self.has_read = 0, True
        _connections.unread.pop(self, None)
        super().resume_writing()

    def shutdown(self) -> None:
        self._stall_seconds = _CLOSING_SECONDS
        super().shutdown()

    @property
    def is_busy(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def tick(self) -> None:
        """Called once a second: close the connection if it has been idle or stalled too long."""
        unsent, cycle = self.transport.get_write_buffer_size(), self.cycle
        self.quiet_seconds = self.quiet_seconds + 1 if unsent == self._unsent else 0
        self._unsent = unsent
        if unsent or (self.is_busy and cycle.more_body and not self.flow.read_paused):
            if self.quiet_seconds > self._stall_seconds:
                self.transport.abort()
        elif not self.is_busy and self.quiet_seconds > IDLE_SECONDS:
            self.transport.close()


class _Connections:
    """All the connections of this process, oldest first."""

    def __init__(self) -> None:
        self._open: dict[GuardedProtocol, str] = {}
        self.unread: dict[GuardedProtocol, int] = {}
        self._most = 0
        self._to_flush: list[_BufferedTransport] = []

    def flush_soon(self, transport: _BufferedTransport) -> None:
        if not self._to_flush:
            asyncio.get_running_loop().call_soon(self._flush)
        self._to_flush.append(transport)

    def _flush(self) -> None:
        transports, self._to_flush = self._to_flush, []
        for transport in transports:
            transport.flush()

    def add(self, connection: GuardedProtocol) -> None:
        if not self._most:
            self._most = _room_for_connections()
            self._sweep()
        if len(self._open) >= self._most:
            self._make_room()
        self._open[connection] = connection.client[0] if connection.client else ""

    def remove(self, connection: GuardedProtocol) -> None:
        self._open.pop(connection, None)
        self.unread.pop(connection, None)

    def hold_unread(self, connection: GuardedProtocol) -> None:
        """Record a connection's unread bytes, and enforce `UNREAD_BYTES`.

        The address with the most loses its oldest connections, first those that have read nothing.
        """
        self.unread[connection] = connection.transport.get_write_buffer_size()
        while len(self.unread) > 1 and sum(self.unread.values()) > UNREAD_BYTES:
            by_address: Counter[str | None] = Counter()
            for other, size in self.unread.items():
                by_address[self._open.get(other)] += size
            ((worst, _),) = by_address.most_common(1)
            theirs = (other for other in self.unread if self._open.get(other) == worst)
            self._drop(min(theirs, key=lambda other: other.has_read))

    def _make_room(self) -> None:
        """Drop a twentieth of the busiest address's connections: idle first, never the newest."""
        ((busiest, _),) = Counter(self._open.values()).most_common(1)
        theirs = [connection for connection, address in self._open.items() if address == busiest]
        some = 1 + len(theirs) // 20
        older = theirs[:-some] or theirs
        for connection in sorted(older, key=lambda it: (it.is_busy, -it.quiet_seconds))[:some]:
            self._drop(connection)

    def _drop(self, connection: GuardedProtocol) -> None:
        self.remove(connection)
        connection.transport.abort()

    def _sweep(self) -> None:
        asyncio.get_running_loop().call_later(1, self._sweep)
        for connection in list(self._open):
            connection.tick()


def _room_for_connections() -> int:
    """Raise the limit on open files if the system allows, and return how many connections fit."""
    if sys.platform == "win32":
        # With several workers, uvicorn uses the loop that is built on `select`.
        uses_select = isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        return _SELECT_SOCKETS - _OTHER_SOCKETS if uses_select else CONNECTIONS
    import resource

    wanted = CONNECTIONS + _OTHER_FILES
    soft, hard = (wanted if it < 0 else it for it in resource.getrlimit(resource.RLIMIT_NOFILE))
    if soft < wanted:
        with suppress(ValueError, OSError):
            limits = min(wanted, hard), resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
            soft = limits[0]
    return min(CONNECTIONS, max(soft - _OTHER_FILES, soft // 2))


_connections = _Connections()
