"""The players' screen beside the referee's: what reaches it, and what must not."""

import json
import re
from urllib.parse import urlsplit

from tests.support.pages import expect, visiting
from tests.support.servers import Server

VEER_LEFT = {"lost": [1], "lost_consequence": [2, 3, 3]}
HOSTILE = '<img src=x onerror="window.hit=1">'
CLOSING = "</text></title><script>window.hit=1</script>"


class Wire:
    """Everything that a page sends and receives, with the messages of its streams."""

    def __init__(self, page):
        self.requests, self.finished, self.messages = [], [], []
        page.on("request", lambda request: self.requests.append(request))
        page.on("requestfinished", lambda request: self.finished.append(request))
        tap = page.context.new_cdp_session(page)
        tap.send("Network.enable")
        tap.on("Network.eventSourceMessageReceived", lambda it: self.messages.append(it["data"]))

    def sent(self):
        return "\n".join(f"{request.url} {request.headers}" for request in self.requests)

    def received(self):
        replies = [it.response().text() for it in self.finished if "/sessions/" in it.url]
        return "\n".join(replies + self.messages)


def test_three_days_and_lost_with_no_secret_on_the_players_side(browser, server):
    with visiting(browser, server.url) as referee, visiting(browser, None) as players:
        referee.start(seed="a-seed-to-keep")
        referee["#real-dice"].check()
        wire = Wire(players.page)
        link = referee.players_link()
        players.page.goto(link)
        expect(players["#connection"]).to_have_text("Live")

        assert referee.move("0405") == ["weather", "lost"]
        referee.move("0305")
        referee.move("0204")
        expect(players["#position"]).to_contain_text("0204")
        expect(players["#points"]).to_contain_text("0 of 6")
        referee.order("Camp")

        # From here an order to go south-west leads south.
        referee.move("0105", **VEER_LEFT, encounter=[1])
        expect(referee["#position"]).to_have_text("Lost0205they think 0105")
        expect(referee["[data-direction=s]"]).to_contain_text("really 0306")
        referee.order("Camp")

        referee.move("0106", lost=[1], lost_consequence=[1, 2, 2])
        referee.order("Camp")
        expect(referee["#title"]).to_contain_text("Day 4")
        expect(referee["#map [data-marker=believed]"]).to_have_count(1)
        expect(players["#map > svg"]).to_have_attribute("aria-label", re.compile("day 4.*at 0106"))
        expect(players["#position"]).to_have_text("Position0106")
        expect(players["#rations"]).to_contain_text("28")

        truth = referee.ask_server(server, "GET").json()
        assert (truth["lost"], truth["believed_position"]) == (True, "0106")
        told = referee.ask_server(server, "GET", "/player/events").json()["events"]
        expect(players["#log li"]).to_have_count(len(told))
        assert [json.loads(message) for message in wire.messages] == told

        log = referee.ask_server(server, "GET", "/events").json()["events"]
        [met] = [it["encounter"]["what"]["text"] for it in log if it["type"] == "encountered"]
        secrets = [referee.saved["referee_token"], "a-seed-to-keep", met[2:], "Charcoal burners"]
        secrets += ["Chapel of Rooks", "Eelwick", "believed", "veer", "circles", "lost_", "thinks"]
        kept = players.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        seen = "\n".join([link, players.page.content(), kept, wire.sent(), wire.received()])
        assert "Collier Rest" in wire.received()
        assert [secret for secret in secrets if secret in seen] == []
        paths = {urlsplit(request.url).path for request in wire.requests}
        assert {path for path in paths if not path.startswith("/page/")} == {"/"} | {
            f"/sessions/{truth['id']}/player{rest}" for rest in ("", "/map.svg", "/stream")
        }
        assert all(request.url.startswith(server.url) for request in wire.requests)

        referee.order("Reveal to players")
        expect(players["#log li"].first).to_contain_text(met[2:])


def test_hostile_names_stay_text_in_the_pages_and_pictures(browser, server):
    hex = {"terrain": "meadow", "name": CLOSING, "features": [{"name": HOSTILE}]}
    file = json.dumps({"default_terrain": "meadow", "hexes": {"0101": hex}}).encode()
    injected = "main img, main script, dialog img"
    # The CSP is a second line of defence, which would hide a fault in the first.
    with visiting(browser, server.url, bypass_csp=True) as referee:
        key = f"hex,terrain\n0101,meadow\n0102,{HOSTILE}".encode()
        referee["#file"].set_input_files({"name": HOSTILE, "mimeType": "text/csv", "buffer": key})
        expect(referee["#import-title"]).to_contain_text(HOSTILE)
        expect(referee["#warnings"]).to_contain_text("img")
        expect(referee[injected]).to_have_count(0)
        referee["#file"].set_input_files({"name": "m", "mimeType": "text/plain", "buffer": file})
        expect(referee["#import-title"]).to_have_text("m: 1 hex")
        referee.start("Start on this map", party=HOSTILE)

        with visiting(browser, referee.players_link(), bypass_csp=True) as players:
            for screen in referee, players:
                expect(screen["#title"]).to_contain_text(HOSTILE)
                expect(screen["#log"]).to_contain_text(HOSTILE)
                expect(screen["#map text"].first).to_contain_text("<img src=x")
                screen.hex("0101").hover()
                expect(screen["#pointed"]).to_contain_text(CLOSING)
                expect(screen[injected]).to_have_count(0)
                assert screen.page.evaluate("window.hit") is None

        referee.page.get_by_role("link", name="Hexmarch").click()
        referee.button("Delete").click()
        expect(referee["#question"]).to_have_text(f"Delete {HOSTILE}?")
        expect(referee[injected]).to_have_count(0)


def test_a_replaced_link_ends_plainly_and_the_new_one_works(browser, server):
    with visiting(browser, server.url) as referee:
        referee.start("Start with no map")
        with visiting(browser, referee.players_link()) as players:
            expect(players["#connection"]).to_have_text("Live")
            referee.button("Players").click()
            referee.button("Replace it").click()
            expect(players["#connection"]).to_have_text("Ended")
            expect(players["#trouble"]).to_contain_text("This link no longer works")
            players.page.goto(referee["dialog[open] input"].input_value())
            expect(players["#connection"]).to_have_text("Live")


def test_a_keyed_server_asks_for_its_key_and_players_outlast_a_restart(browser, tmp_path):
    keyed = Server(tmp_path, HEXMARCH_API_KEYS="table=a-long-enough-service-key")
    with keyed, visiting(browser, keyed.url) as referee:
        referee.button("Start on the example map").click()
        referee.page.get_by_label("Service key").fill("wrong")
        referee.page.keyboard.press("Enter")
        expect(referee["dialog"]).to_contain_text("does not know that key")
        referee.page.get_by_label("Service key").fill("a-long-enough-service-key")
        referee.page.keyboard.press("Enter")
        referee.started()["#real-dice"].check()
        assert "service-key" not in referee.page.evaluate("JSON.stringify(localStorage)")

        with visiting(browser, referee.players_link()) as players:
            expect(players.started()["#log li"]).to_have_count(1)
            keyed.stop()
            expect(players["#connection"]).to_contain_text("Reconnecting")
            referee.order("Camp")
            expect(referee["#trouble"]).to_contain_text("The server cannot be reached.")
            keyed.start()
            referee.move("0504")
            expect(players["#position"]).to_contain_text("0504")
            expect(players["#log li"].filter(has_text="first morning finds")).to_have_count(1)
