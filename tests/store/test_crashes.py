"""A server that is killed or stopped loses nothing that it has acknowledged."""

import http.client
import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.faults import eventually, retry_until_answered
from tests.support.parties import Expedition, walkers
from tests.support.servers import Server

PARTIES = 6


class Traveller:
    """Sends numbered commands, and sends again any that was not acknowledged."""

    def __init__(self, api):
        self.party = Expedition(api, party=walkers(rations=5000))
        self.acknowledged = 0

    def step(self):
        number = self.acknowledged
        command, body = ("end-day", {}) if number % 3 == 2 else ("move", {"direction": "n"})
        key = {"Idempotency-Key": str(number)}
        retry_until_answered(
            lambda: self.party.send(command, headers=key, **body)
        ).raise_for_status()
        self.acknowledged += 1

    def go_until_cut_off(self):
        with pytest.raises(httpx.TransportError):
            while True:
                self.step()


def timeless(party):
    """All that is stored of a session, but for when it happened."""

    def without_time(fields):
        return {name: value for name, value in fields.items() if name != "at"}

    export = party.api.get(f"{party.url}/export", headers=party.referee).raise_for_status()
    return json.loads(export.text, object_hook=without_time)


def crash_under_load(server, travellers, commands):
    goal = commands + sum(it.acknowledged for it in travellers)
    with ThreadPoolExecutor(PARTIES) as threads:
        going = [threads.submit(it.go_until_cut_off) for it in travellers]
        try:
            eventually(lambda: sum(it.acknowledged for it in travellers) >= goal)
        finally:
            server.stop(signal.SIGKILL)
    for it in going:
        it.result()


@pytest.mark.slow
def test_repeated_kills_under_load_lose_no_command_and_half_apply_none(tmp_path):
    with Server(tmp_path) as server:
        travellers = [Traveller(server.api) for _ in range(PARTIES)]
        for commands in 13, 40, 7, 61:
            crash_under_load(server, travellers, commands)
            server.start()
            for it in travellers:
                # The one in flight may have been saved and its reply lost.
                assert it.party.view["revision"] - 1 - it.acknowledged in (0, 1)

        undisturbed = Traveller(server.api)
        for it in sorted(travellers, key=lambda it: it.acknowledged):
            it.step()
            while undisturbed.acknowledged < it.acknowledged:
                undisturbed.step()
            assert timeless(it.party) == timeless(undisturbed.party)


def has_stopped_listening(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def test_sigterm_finishes_a_command_in_flight(tmp_path):
    with Server(tmp_path) as server:
        party = Expedition(server.api)
        head = (
            f"POST {party.url}/end-day HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
            f"Authorization: {party.referee['Authorization']}\r\n"
            "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n"
        )
        with socket.create_connection(("127.0.0.1", server.port), timeout=60) as wire:
            wire.sendall(head.encode())
            assert wire.recv(100).startswith(b"HTTP/1.1 100")
            server.process.send_signal(signal.SIGTERM)
            eventually(lambda: has_stopped_listening(server))
            wire.sendall(b"{}")
            with http.client.HTTPResponse(wire) as reply:
                reply.begin()
                assert (reply.status, json.load(reply)["referee"]["session"]["day"]) == (200, 2)
        server.process.wait(60)
        assert "Traceback" not in server.log.read_text()
        server.start()
        assert party.view["day"] == 2
