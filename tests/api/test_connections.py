"""Connections that say nothing, or read nothing, cost no one else anything."""

import asyncio
import socket
import sys
from contextlib import ExitStack, suppress
from unittest.mock import Mock, call

import pytest
from uvicorn import Config
from uvicorn.server import ServerState

from hexmarch.api.http import connections
from hexmarch.api.http.connections import IDLE_SECONDS, STALLED_SECONDS, GuardedProtocol
from tests.support.servers import Server

GET = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
HALF_A_BODY = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 4\r\n\r\nab"


async def never_answers(scope, receive, send):
    with suppress(asyncio.CancelledError):
        await asyncio.Future()


@pytest.fixture
def connect(monkeypatch):
    """Makes connections with no socket, on which time passes only by `tick`."""
    monkeypatch.setattr(connections, "_connections", connections._Connections())
    with asyncio.Runner() as runner, ExitStack() as stack:

        async def make(sent, unread, address, then):
            transport = Mock(spec=asyncio.Transport)
            transport.is_closing.return_value = False
            transport.get_write_buffer_size.return_value = unread
            transport.get_extra_info.side_effect = {"peername": (address, 1)}.get
            connection = GuardedProtocol(Config(never_answers, log_config=None), ServerState(), {})
            connection.connection_made(transport)
            stack.callback(connection.connection_lost, None)
            # Or uvicorn would start its next pipelined request as the loop shuts down.
            stack.callback(transport.is_closing.configure_mock, return_value=True)
            connection.data_received(sent)
            if then:
                connection.data_received(then)
            if unread:
                connection.pause_writing()
            return connection

        yield lambda sent=b"", unread=0, address="127.0.0.1", then=b"": runner.run(
            make(sent, unread, address, then)
        )


def is_ended(connection):
    return connection.transport.real.close.called or connection.transport.real.abort.called


def lifetime(connection):
    for seconds in range(100):
        if is_ended(connection):
            return seconds - 1
        connection.tick()
    return None


@pytest.mark.parametrize(
    ("sent", "unread", "seconds"),
    [
        (b"", 0, IDLE_SECONDS),
        (GET[:-4], 0, IDLE_SECONDS),
        (HALF_A_BODY, 0, STALLED_SECONDS),
        (GET, 100_000, STALLED_SECONDS + 1),
        (GET, 0, None),
    ],
    ids=["silent", "half a head", "half a body", "an unread reply", "waiting for its answer"],
)
def test_how_long_a_connection_may_do_nothing(connect, sent, unread, seconds):
    assert lifetime(connect(sent, unread)) == seconds


def test_an_unread_stream_does_not_hold_up_a_shutdown(connect):
    connection = connect(GET, unread=100_000)
    connection.shutdown()
    assert lifetime(connection) == 3


@pytest.mark.parametrize(
    "sent", [GET[:-2] + b"X: " + b"x" * 70_000, GET * 200], ids=["head", "pipeline"]
)
def test_endless_headers_or_requests_are_refused(connect, sent):
    connection = connect(sent[:100], then=sent[100:])
    assert connection.transport.real.write.call_args.args[0].startswith(b"HTTP/1.1 400")


def test_unread_replies_are_dropped_oldest_first_from_the_address_that_has_most(connect):
    bystander = connect(GET, unread=1, address="198.51.100.1")
    slow_reader = connect(GET, unread=1)
    slow_reader.resume_writing(), slow_reader.pause_writing()
    unread = [connect(GET, unread=connections.UNREAD_BYTES // 3 - 1) for _ in range(5)]
    assert list(map(is_ended, unread)) == [True, True, False, False, False]
    assert [is_ended(bystander), is_ended(slow_reader)] == [False, False]


def test_room_is_made_at_the_cost_of_the_address_that_has_most(connect, monkeypatch):
    monkeypatch.setattr(connections, "CONNECTIONS", 10)
    bystander = connect(address="198.51.100.1")
    stream = connect(GET)
    stream.tick()
    crowd = [connect() for _ in range(30)]
    assert [is_ended(bystander), is_ended(stream)] == [False, False]
    assert list(map(is_ended, crowd)) == [True] * 22 + [False] * 8


@pytest.mark.skipif(sys.platform != "linux", reason="limits a process as only Linux can")
def test_more_silent_connections_than_open_files_keep_no_one_out(tmp_path):
    server = Server(tmp_path)
    server.command[:0] = "prlimit", "--nofile=256"
    with server, ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as caller:
            caller.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert caller.recv(100).startswith(b"HTTP/1.1 200")


def test_replies_without_a_body_are_not_held_back(server):
    assert server.api.head("/page/main.js").status_code == 200
    assert server.api.options(
        "/lost-check", headers={"Origin": "null", "Access-Control-Request-Method": "POST"}
    ).is_success
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as caller:
        caller.sendall(
            b"POST /weather HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n"
        )
        assert caller.recv(100).startswith(b"HTTP/1.1 100")


def test_small_writes_go_out_as_one_but_none_is_held_past_a_close_or_a_limit(monkeypatch):
    monkeypatch.setattr(connections, "_connections", connections._Connections())
    real = Mock(spec=asyncio.Transport, **{"is_closing.return_value": False})
    transport, large = connections._BufferedTransport(real), b"x" * 20_000

    async def scene():
        transport.write(b"head"), transport.write(b"body")
        await asyncio.sleep(0)
        transport.write(large)
        transport.write(b"last"), transport.close()

    asyncio.run(scene())
    writes = [call.write(it) for it in (b"headbody", large, b"last")]
    assert [it for it in real.mock_calls if it != call.is_closing()] == [*writes, call.close()]


def test_on_windows_a_loop_built_on_select_is_kept_under_512_sockets(monkeypatch):
    async def room():
        with monkeypatch.context() as patch:
            patch.setattr(sys, "platform", "win32")
            return connections._room_for_connections()

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        assert runner.run(room()) == 480
