"""Seeing the country, the key in play, and what the referee tells the players."""

from contextlib import contextmanager

import pytest

from tests.support.pages import LAPTOP, PHONE, expect, visiting

HOSTILE = '<img src=x onerror="window.hit=1">'
ASTRAY = {"position": "0703", "believed_position": "0604", "reason": "Fog"}
FAIR = {"weather": {"description": "Fair"}, "entered_rolls": {"lost": [6]}}


@contextmanager
def beside(browser, referee, server):
    """The players' screen, on which they may give orders."""
    referee.ask_server(server, "POST", "/adjust", players_may_order=True, reason="Their turn")
    with visiting(browser, referee.players_link()) as players:
        yield players.started()


def key_to(screen, id):
    screen.hex(id).hover()
    expect(screen["#key h2"]).to_contain_text(id)
    return screen["#key"]


def test_sight_is_set_at_the_start_in_play_and_for_a_new_party(referee, server):
    referee.start(sight=1)
    expect(referee.hex("0504")).to_contain_text("seen or told of")
    referee.form("World", "Sight", "Change", "Set", sight=2)
    expect(referee["[aria-label=Sight]"]).to_contain_text("maps 2 hexes round it")
    referee.with_real_dice().move("0504")
    expect(referee.hex("0502")).to_contain_text("seen or told of")
    referee.button("Campaign", ".tabs").click()
    referee.button("New party").click()
    referee.fill("dialog", party="The Owls", sight=3)
    referee.button("Set out").click()
    expect(referee["#title"]).to_contain_text("The Owls")
    assert referee.ask_server(server)["sight"] == 3


def test_the_players_climb_and_both_keys_say_what_was_only_seen(browser, referee, server):
    referee.start().ask_server(server, "POST", "/adjust", position="0604", reason="A lift")
    referee.ask_server(server, "PATCH", "/hexes/0603", name="Larkfield")
    referee.ask_server(server, "POST", "/start-day", **FAIR)
    with beside(browser, referee, server) as players:
        players.order("Climb for a view 2 TP")
        expect(players["#outcome"]).to_contain_text("sights a landmark")
        expect(key_to(players, "0601")).to_contain_text("terrain unknown · landmark")
        expect(key_to(players, "0603")).to_contain_text("meadow Seen or told of, not walked")
        expect(key_to(players, "0505")).not_to_contain_text("not walked")
        assert [it for it in ("Larkfield", "Grey Aunt") if it in players.page.content()] == []

        expect(key_to(referee, "0601")).to_contain_text("Landmark on their map")
        expect(key_to(referee, "0605")).to_contain_text("On their map, not walked")
        expect(key_to(referee, "0603")).to_contain_text("Terrain on their map, not walked")
        expect(referee["#key"]).not_to_contain_text("differs")
        referee.find("0603")
        # The plan would move the button as it is pressed.
        expect(referee["#forecast table"]).to_be_visible()
        referee.order("Reveal", "#key")
        expect(referee["#key"]).to_contain_text("On their map, not walked")
        for _ in range(2):
            referee.order("Undo")
        expect(players.hex("0601")).to_have_count(0)


def test_a_climb_that_would_show_nothing_is_asked_about(referee, server):
    referee.start().with_real_dice()["#more summary"].click()
    referee["#more [name=darkness]"].check()
    referee.button("Climb for a view").click()
    referee.answer("Cancel")
    assert referee.ask_server(server)["travel_points"] is None
    referee.button("Climb for a view").click()
    referee.answer("Climb anyway")
    referee.settle()
    expect(referee["#outcome"]).to_contain_text("can make nothing out")


def test_a_description_reaches_the_players_and_the_rest_of_the_key_does_not(
    browser, referee, server
):
    data = {"plugin": {"scene": 2**63 + 1, "tags": [None, 1.5, ""]}}
    cache = {"name": "Cache", "hidden": True, "description": f"Ten gold {HOSTILE}"}
    referee.start().with_real_dice()
    referee.ask_server(server, "PATCH", "/hexes/0504", data=data, features=[cache])
    referee.find("0504")
    expect(referee["#key"]).to_contain_text("Cache")
    referee.button("Edit", "#key > .row").click()
    referee.answer("Save", description=f"Tall reeds {HOSTILE}", notes=f"An ambush {HOSTILE}")
    referee.button("Edit", "#key li").click()
    referee.answer("Save", name="Hoard")
    expect(referee["#key .aloud"]).to_have_text(f"Tall reeds {HOSTILE}")
    assert referee.ask_server(server, "GET", "/hexes/0504")["data"] == data

    with visiting(browser, referee.players_link()) as players:
        referee["[data-direction=n]"].click()
        referee.settle()
        keyed = referee["#outcome .keyed"]
        expect(keyed).to_contain_text(f"An ambush {HOSTILE}")
        expect(keyed).to_contain_text(f"Hoard (not found): Ten gold {HOSTILE}")
        expect(players["#key .aloud"]).to_have_text(f"Tall reeds {HOSTILE}")
        shown = players.page.content()
        assert [it for it in ("ambush", "Hoard", "Ten gold", "plugin") if it in shown] == []
        for screen in referee, players:
            expect(screen["main img"]).to_have_count(0)
    referee.order("Search")
    expect(keyed).to_contain_text("Hoard: Ten gold")


def test_a_journey_has_the_key_to_each_hex_on_the_way(referee, server):
    referee.start().with_real_dice()
    for id in "0405", "0305":
        referee.ask_server(server, "PATCH", f"/hexes/{id}", notes=f"Tracks in {id}")
    expect(key_to(referee, "0305")).to_contain_text("Tracks")
    referee.find("0305")
    referee.order("Travel there", "#plan")
    expect(referee["#outcome .pane > .keyed"]).to_contain_text("Tracks in 0305")
    referee["#outcome summary"].click()
    expect(referee["#outcome details"]).to_contain_text("Tracks in 0405")


def test_an_encounter_is_checked_for_or_forced(referee, server):
    referee.start().with_real_dice()["#more summary"].click()
    referee.button("Encounter now").click()
    referee.button("Make a check").click()
    expect(referee["[data-purpose=encounter]"]).to_be_visible()
    referee.settle()
    expect(referee["#outcome"]).to_contain_text("all quiet")
    referee["[name=real_dice]"].uncheck()
    referee.button("Encounter now").click()
    referee.answer("Force one", night="true", surprised="party")
    referee.order("Reveal to players", "#outcome")
    expect(referee["#outcome"]).to_contain_text("Revealed")
    log = referee.ask_server(server, "GET", "/events")["events"]
    [met] = [it["encounter"] for it in log if it["type"] == "encountered"]
    surprise = met["surprise"]
    assert (met["time"], surprise["party"], surprise["foes"]) == ("night", True, False)


def test_timers_of_hours_and_those_that_repeat_show_their_time_left(browser, referee, server):
    referee.start().with_real_dice()
    timers = [
        {"name": "Light", "lasts": 30, "unit": "hours", "public": True},
        {"name": "Tithe", "lasts": 7, "repeat": True, "public": True},
        {"name": "Patrol", "lasts": 1, "unit": "hours", "repeat": True},
    ]
    for timer in timers:
        referee.form("World", "Timers", "Add", "Start it", **timer)
    rows = referee["[aria-label=Timers] li"]
    left = ["1 day 6 hours left, seen", "7 days left, every 7 days", "1 hour left, every hour,"]
    expect(rows).to_contain_text(left)
    with visiting(browser, referee.players_link()) as players:
        referee.move("0504")
        hours, minutes = divmod(referee.ask_server(server)["timers"][0]["minutes_left"], 60)
        assert (hours, minutes) == (27, 20)
        expect(players["#timers"]).to_have_text(
            "Light: 1 day 3 hours 20 minutes left · Tithe: 7 days left, every 7 days"
        )
    referee.order("Remove", "[aria-label=Timers] li")
    expect(rows).to_have_count(2)


def test_the_players_are_given_a_roll_and_a_rumour(browser, referee, server):
    rows = [{"text": "The miller lies", "secret": "He is a troll"}]
    referee.start(secrecy="open")
    referee.ask_server(server, "PUT", "/tables", tables=[{"name": "Talk", "rows": rows}])
    with visiting(browser, referee.players_link()) as players:
        referee.form("World", "Tell the players", "A rumour", "Tell them", note=HOSTILE)
        referee.order("Roll", "[aria-label=Tables] li")
        expect(players["#log li"].first).to_contain_text(HOSTILE)
        assert "miller" not in players.page.content()
        referee.order("Reveal to players", "#outcome")
        expect(referee["#outcome"]).to_contain_text("Revealed")
        expect(players["#log li"].first).to_contain_text("The miller lies")
        assert "troll" not in players.page.content()
        referee.order("Undo")
        referee.button("Log", ".tabs").click()
        expect(referee["#log"]).to_contain_text("Reveal to players")


def test_a_map_is_given_with_a_warning_if_they_are_lost(referee, server):
    referee.start().form(
        "World", "Tell the players", "A map", "Reveal these", hex="Eelwick", radius=1
    )
    drawn = referee.ask_server(server, "GET", "/player/map")["hexes"]
    assert (len(drawn), drawn["0808"]["name"]) == (8, None)
    referee.ask_server(server, "POST", "/adjust", **ASTRAY)
    expect(referee["#position"]).to_contain_text("Lost")
    referee.button("A map").click()
    referee.fill("dialog", terrain_only=False)
    referee.button("Reveal the whole map").click()
    expect(referee["dialog"].last).to_contain_text("may show them that they are lost")
    referee.answer("Cancel")
    assert "0101" not in referee.ask_server(server, "GET", "/player/map")["hexes"]
    referee.button("Reveal the whole map").click()
    referee.answer("Reveal it")
    expect(referee["dialog"]).to_have_count(0)
    drawn = referee.ask_server(server, "GET", "/player/map")["hexes"]
    assert (len(drawn), drawn["0808"]["name"]) == (108, "Eelwick")


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_usual_orders_fit_in_two_rows(browser, proxy, device):
    with visiting(browser, proxy.url, **device) as referee:
        buttons = referee.start()["#orders > .actions button"]
        assert len({button.bounding_box()["y"] for button in buttons.all()}) == 2
        assert buttons.evaluate_all("all => all.every(it => it.scrollWidth <= it.clientWidth)")
