"""A request is played with the whole of the body that it declared, or not at all."""

import socket
from http.client import HTTPResponse

import pytest

from tests.support.parties import Expedition

OFFER = {
    "Connection": "Upgrade, HTTP2-Settings",
    "Upgrade": "h2c",
    "HTTP2-Settings": "AAMAAABkAAQCAAAAAAIAAAAA",
}
FIVE_DAYS = b'{"days": 5, "stop_for": []}'
FRAMINGS = {
    "length": ({"Content-Length": str(len(FIVE_DAYS))}, FIVE_DAYS),
    "chunks": (
        {"Transfer-Encoding": "chunked"},
        b"%x\r\n%b\r\n0\r\n\r\n" % (len(FIVE_DAYS), FIVE_DAYS),
    ),
}


def head_of_rest(party, headers):
    headers = {"Host": "localhost", "Content-Type": "application/json"} | party.referee | headers
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"POST {party.url}/rest HTTP/1.1\r\n{lines}\r\n".encode()


def status_from(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    reply.read()
    return reply.status


@pytest.fixture
def connection(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        yield connection


@pytest.mark.parametrize("framing", FRAMINGS)
@pytest.mark.parametrize("protocol", ["h2c", "websocket"])
def test_an_offer_to_upgrade_is_ignored_and_the_body_is_read(server, connection, framing, protocol):
    party, (headers, body) = Expedition(server.api), FRAMINGS[framing]
    for day in 6, 11:
        connection.sendall(head_of_rest(party, OFFER | headers | {"Upgrade": protocol}) + body)
        assert (status_from(connection), party.view["day"]) == (200, day)


def test_a_body_that_follows_the_offer_later_is_waited_for(server, connection):
    party, (headers, body) = Expedition(server.api), FRAMINGS["length"]
    connection.sendall(head_of_rest(party, OFFER | headers | {"Expect": "100-continue"}))
    assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert party.view["day"] == 1
    connection.sendall(body)
    assert (status_from(connection), party.view["day"]) == (200, 6)


def test_a_request_for_a_tunnel_is_refused(connection):
    connection.sendall(b"CONNECT /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert status_from(connection) == 400


@pytest.mark.parametrize("framing", FRAMINGS)
def test_a_body_that_another_server_has_dropped_is_refused(api, framing):
    party, (headers, _) = Expedition(api), FRAMINGS[framing]
    reply = api.post(f"{party.url}/rest", headers=party.referee | OFFER | headers)
    assert (reply.status_code, reply.json()["code"]) == (400, "unreadable_json")
    assert party.view["day"] == 1
