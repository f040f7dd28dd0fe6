"""The players' screen beside the referee's: what reaches it, and what must not."""

import json
import re

from tests.support.pages import expect, visiting
from tests.support.proxy import Proxy

VEER_LEFT = {"lost": [1], "lost_consequence": [2, 3, 3]}
HOSTILE = '<img src=x onerror="window.hit=1">'
CLOSING = "</text></title><script>window.hit=1</script>"


def test_three_days_and_lost_with_no_secret_on_the_players_side(browser, referee, proxy, server):
    link = referee.start(seed="a-seed-to-keep").with_real_dice().players_link()
    with Proxy(server.url) as wire, visiting(browser, link.replace(proxy.url, wire.url)) as players:
        expect(players["#connection"]).to_have_text("Live")
        assert referee.move("0405") == ["weather", "lost"]
        referee.move("0305")
        referee.move("0204")
        expect(referee["#key"]).to_contain_text("Charcoal burners")
        expect(players["#position"]).to_contain_text("0204")
        referee.order("Camp")

        # From here an order to go south-west leads south.
        referee.move("0105", **VEER_LEFT, encounter=[1])
        expect(referee["#position"]).to_have_text("Lost0205they think 0105")
        expect(referee["#key .done"]).to_have_text("✓ On their map as 0105")
        expect(referee["[data-direction=s]"]).to_contain_text("really 0306")
        referee.order("Camp")
        referee.move("0106", lost=[1], lost_consequence=[1, 2, 2])
        referee.order("Camp")
        expect(referee["#map [data-marker=believed]"]).to_have_count(1)
        expect(players["#map > svg"]).to_have_attribute("aria-label", re.compile("day 4.*at 0106"))
        expect(players["#position"]).to_have_text("Position0106")
        told = referee.ask_server(server, "GET", "/player/events")["events"]
        expect(players["#log li"]).to_have_count(len(told))

        log = referee.ask_server(server, "GET", "/events")["events"]
        [met] = [it["encounter"]["what"]["text"] for it in log if it["type"] == "encountered"]
        secrets = [referee.saved["referee_token"], "a-seed-to-keep", met[2:], "Charcoal burners"]
        secrets += ["Chapel of Rooks", "Eelwick", "believed", "veer", "circles", "lost_", "thinks"]
        kept = players.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        calls = [it for it in wire.exchanges if not it.path.startswith("/page/") and it.path != "/"]
        seen = "\n".join([link, players.page.content(), kept, *map(str, calls)])
        assert "Collier Rest" in seen
        assert [secret for secret in secrets if secret in seen] == []
        assert all(it.path.startswith(f"/sessions/{referee.saved['id']}/player") for it in calls)

        referee.order("Reveal to players", "#log")
        expect(players["#log li"].first).to_contain_text(met[2:])
        referee.order("Undo")
        expect(players["#log"]).not_to_contain_text(met[2:])


def test_players_give_orders_and_write_notes_when_they_may(browser, referee, server):
    with visiting(browser, referee.start().players_link()) as players:
        expect(players.started()["#compass"]).to_have_count(0)
        referee.button("Campaign", ".tabs").click()
        referee["[name=players_may_order]"].check()
        players["[data-direction=n]"].click()
        players.settle()
        expect(players["#outcome"]).to_contain_text("0504")
        expect(referee["#outcome"]).to_contain_text("0504")
        players.button("Write a note").click()
        players.answer("Save", note="Wolf tracks")
        expect(referee["#key"]).to_contain_text("Wolf tracks")
        referee.ask_server(server, "POST", "/reveal", hex="0504", note="Long. " * 200 + "End")
        expect(players["#key"]).to_contain_text("End")
        players.button("Write a note").click()
        expect(players["dialog textarea"]).to_have_value("Wolf tracks")
        players.answer("Cancel")
        players.find("Oxcombe")
        expect(players["#plan"]).to_contain_text("2 travel points")
        players.button("Close", "#plan").click()

        referee.ask_server(server, "POST", "/end-day", entered_rolls={"encounter": [1]})
        expect(players["#wait"]).to_contain_text("Waiting for the referee")
        expect(referee["#wait"]).to_contain_text("waiting for you")
        referee.button("World", ".tabs").click()
        referee.button("Override").click()
        expect(referee["dialog[open]"]).to_contain_text("lets the waiting players go on")
        referee.answer("Cancel")
        referee.order("Let them go on", "#outcome")
        expect(players["#outcome .primary"]).to_have_text("Camp")


def test_an_order_into_an_unmapped_hex_waits_for_its_terrain(browser, referee, server):
    referee.start("Start with no map")
    referee.ask_server(server, "POST", "/adjust", players_may_order=True, reason="Their turn")
    with visiting(browser, referee.players_link()) as players:
        players["[data-direction=s]"].click()
        expect(players["#trouble"]).to_contain_text("waits for the referee")
        referee.button("Say what lies there").click()
        expect(referee["dialog [name=id]"]).to_have_value("5051")
        referee.answer("Let them go on", terrain="hills")
        expect(players["#compass"]).to_be_visible()
        expect(players["#trouble"]).to_be_hidden()
        for screen in referee, players:
            expect(screen[".headlines"]).to_contain_text("can now be given again")
        expect(referee["#outcome"]).not_to_contain_text("Give its terrain")
        players["[data-direction=s]"].click()
        expect(players["#outcome"]).to_contain_text("hills")


def test_hostile_names_stay_text_in_the_pages_and_pictures(browser, referee, tmp_path):
    hex = {"terrain": "meadow", "name": CLOSING, "notes": HOSTILE, "features": [{"name": HOSTILE}]}
    injected = "main img, main script, dialog img"
    (key := tmp_path / "key.csv").write_text(f"hex,terrain\n0101,meadow\n0102,{HOSTILE}")
    referee["#file"].set_input_files(key)
    expect(referee["#meanings"]).to_contain_text("img")
    expect(referee[injected]).to_have_count(0)
    referee.page.reload()
    (file := tmp_path / "m").write_text(json.dumps({"hexes": {"0101": hex}}))
    referee["#file"].set_input_files(file)
    expect(referee["#import h2"]).to_have_text("m: 1 hex")
    referee.start("Start on this map", party=HOSTILE)

    with visiting(browser, referee.players_link()) as players:
        for screen in referee, players:
            expect(screen["#title"]).to_contain_text(HOSTILE)
            expect(screen["#log"]).to_contain_text(HOSTILE)
            expect(screen["#map text"].first).to_contain_text("<img src=x")
            expect(screen["#key"]).to_contain_text(CLOSING)
            expect(screen[injected]).to_have_count(0)

    referee.page.get_by_role("link", name="Hexmarch").click()
    referee.button("Delete").click()
    expect(referee["dialog h2"]).to_have_text(f"Delete {HOSTILE}?")
    expect(referee[injected]).to_have_count(0)
