"""The referee's screen."""

import re
from pathlib import Path

import pytest

from tests.support.pages import PHONE, expect, visiting

EXAMPLE = Path(__file__).parents[2] / "examples" / "map.json"


@pytest.fixture
def referee(browser, server):
    with visiting(browser, server.url) as screen:
        yield screen


def test_the_page_is_served_with_a_strict_policy_and_the_one_example_map(api):
    policy = api.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert api.get("/page/example-map.json").content == EXAMPLE.read_bytes()
    assert api.get("/page/font.ttf").content.startswith(b"\0\1\0\0")


def test_every_order_shows_on_the_table_and_outlasts_a_reload(referee):
    referee.start()["#real-dice"].check()
    referee.order("Search", search=[6])
    expect(referee["#points"]).to_contain_text("4 of 6")
    referee.order("Forced march")
    expect(referee["#points"]).to_contain_text("7 of 9")
    referee.order("Forced march")
    expect(referee["#trouble"]).to_contain_text("already")
    referee.move("0504")
    expect(referee["#trouble"]).to_be_hidden()
    referee.order("Camp")
    expect(referee["#rations"]).to_contain_text("36")
    expect(referee["#exhaustion"]).to_contain_text("1")
    referee.order("Rest a day")
    expect(referee["#exhaustion"]).to_contain_text("None")
    referee.order("Undo")
    expect(referee["#log li.undone"].first).to_have_css("text-decoration-line", "line-through")
    expect(referee["#title"]).to_contain_text("Day 2")
    assert referee.order("Forage")[0] == "weather"

    facts, log = referee["#facts"].text_content(), referee["#log"].text_content()
    assert referee.saved["referee_token"] not in referee.page.url
    referee.page.reload()
    expect(referee.started()["#facts"]).to_have_text(facts)
    expect(referee["#log"]).to_have_text(log)
    expect(referee["#real-dice"]).to_be_checked()


def test_a_far_hex_is_planned_forecast_and_travelled_to(referee, server):
    referee.start()["#real-dice"].check()
    referee.hex("0907").click()
    expect(referee["#trouble"]).to_be_visible()
    expect(referee["#plan"]).to_be_hidden()

    with referee.page.expect_response("**/forecast") as answered:
        referee.hex("0902").click()
    forecast = answered.value.json()
    route = referee.ask_server(server, "POST", "/route", goal="0902").json()
    expect(referee["#itinerary li"]).to_have_text(route["explanation"])
    assert referee["#map .route"].get_attribute("d").count("L") == len(route["path"]) - 1
    rations = referee["#forecast tr"].filter(has_text="Rations").locator("td")
    expect(rations).to_have_text(
        [str(outlook["rations"]["p90"]) for outlook in (forecast, forecast["comparison"])]
    )
    for pace in "normal", "forced":
        bars = referee[f"#forecast rect.{pace}"].all_text_contents()
        shares = [int(re.search(r"(\d+)%", bar)[1]) for bar in bars]
        assert abs(sum(shares) - 100) <= len(shares) / 2

    referee["#plan-safest"].check()
    referee.order("Travel there", encounter=[1])
    expect(referee["#plan"]).to_be_hidden()
    referee.page.reload()
    referee.button("Travel on to 0902").wait_for()
    assert referee.ask_server(server, "GET").json()["journey"]["safest"] is True
    referee.order("Travel on to 0902")
    for _ in range(3):
        if referee["#resume"].is_visible():
            referee.order("Travel on to 0902")
    expect(referee["#position"]).to_have_text("Position0902")


def test_the_keyboard_alone_starts_moves_plans_and_camps(referee):
    keys = referee.page.keyboard

    def tab_to(selector):
        referee[selector].wait_for()
        for _ in range(30):
            keys.press("Tab")
            if referee[f"{selector}:focus"].count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("#start-example")
    keys.press("Enter")
    referee.started()
    tab_to("#real-dice")
    keys.press("Space")
    tab_to("#map")
    keys.press("ArrowUp")
    expect(referee["#pointed"]).to_contain_text("0504")
    keys.press("Enter")
    referee.settle()
    expect(referee["#position"]).to_have_text("Position0504")

    tab_to("#goal")
    keys.type("0808\n")
    expect(referee["#plan"]).to_be_focused()
    keys.press("Escape")
    expect(referee["#map"]).to_be_focused()
    tab_to("[data-direction=s]")
    keys.press("Enter")
    referee.settle()
    expect(referee["#position"]).to_have_text("Position0505")
    expect(referee["[data-direction=s]"]).to_be_focused()


def test_a_hex_key_is_dropped_in_and_its_doubts_answered(referee, server):
    key = "0101,meadow,Home\n0102,zzyx,Pit\n0201,forest,Wood\n0202,hills,Tor\n"
    referee["#drop"].wait_for()
    dropped = referee.page.evaluate_handle(
        "key => { const it = new DataTransfer(); it.items.add(new File([key], 'key.csv')); "
        "return it; }",
        key,
    )
    referee["#drop"].dispatch_event("drop", {"dataTransfer": dropped})
    expect(referee["#import-fault"]).to_contain_text("no header row")
    expect(referee["#start-file"]).to_be_hidden()
    expect(referee["#columns"]).to_have_value(re.compile("hex=1,terrain=2"))
    referee["#columns"].press("Enter")
    expect(referee["#warnings"]).to_contain_text("zzyx")
    expect(referee["#warnings"]).not_to_contain_text("terrain=")
    referee.page.get_by_label("zzyx").select_option("swamp")
    expect(referee["#warnings"]).not_to_contain_text("zzyx")
    referee["#layout"].select_option("odd_r")
    referee["#start"].fill("0201")
    referee["#start"].press("Enter")

    expect(referee.started()["#position"]).to_have_text("Position0201")
    expect(referee["[data-direction=w]"]).to_have_attribute("title", "To 0101")
    hexes = referee.ask_server(server, "GET", "/map").json()["hexes"]
    terrains = {id: hex["terrain"] for id, hex in hexes.items()}
    assert terrains == {"0101": "meadow", "0102": "swamp", "0201": "forest", "0202": "hills"}


def test_on_a_phone_with_no_map_the_terrain_is_asked_for(browser, server):
    with visiting(browser, server.url, **PHONE) as referee:
        width = "document.documentElement.scrollWidth"
        referee["[name=ruleset]"].select_option("dungeon_hours")
        referee["[name=going]"].select_option("mounted")
        assert referee.page.evaluate(width) == PHONE["viewport"]["width"]
        referee.start("Start with no map", party="W" * 200)["#real-dice"].check()
        referee.hex("5049").tap()
        referee.page.get_by_label("Terrain").select_option("scrub")
        referee["dialog"].get_by_role("button", name="Move").tap()
        expect(referee["#question"]).to_contain_text("Roll")
        referee.settle(lost=[10])
        expect(referee.hex("5049")).to_contain_text("scrub")
        expect(referee["#points"]).to_contain_text("of 8")
        assert referee.page.evaluate(width) == PHONE["viewport"]["width"]


def test_an_order_on_a_stale_table_is_not_played(referee, server):
    referee.start().ask_server(server, "POST", "/end-day")
    referee.order("Camp")
    expect(referee["#trouble"]).to_contain_text("Play had moved on")
    expect(referee["#title"]).to_contain_text("Day 2")
    assert referee.ask_server(server, "GET").json()["day"] == 2


def test_a_slow_picture_shows_progress_and_later_ones_are_coalesced(referee):
    referee.start()
    held = []
    referee.page.route("**/map.svg", lambda route: held.append(route))
    with referee.page.expect_request("**/map.svg"):
        referee.order("Camp")
    for _ in range(3):
        referee.order("Camp")
    expect(referee["#progress"]).to_have_text("Drawing the map…")
    [first] = held
    with referee.page.expect_request("**/map.svg"):
        first.continue_()
    expect(referee["#map > svg"]).to_have_attribute("aria-label", re.compile("day 5"))
    expect(referee["#progress"]).to_have_text("Drawing the map…")
    held[1].continue_()
    expect(referee["#progress"]).to_be_empty()
    assert len(held) == 2


def test_it_works_under_a_sub_path(browser, server):
    strays = []

    def proxy(route):
        if "/hexmarch/" in route.request.url:
            route.fulfill(response=route.fetch(url=route.request.url.replace("/hexmarch/", "/")))
        else:
            strays.append(route.request.url)
            route.abort()

    with visiting(browser, None) as referee:
        referee.page.route("**/*", proxy)
        referee.page.goto(f"{server.url}/hexmarch/")
        assert referee.start().players_link().startswith(f"{server.url}/hexmarch/#players=")
        assert strays == []
        referee.page.unroute_all(behavior="ignoreErrors")


def test_an_expedition_is_carried_on_or_deleted_from_the_first_screen(referee, server):
    referee.start("Start with no map").order("Camp")
    saved, address = referee.saved, referee.page.url
    referee.page.goto(server.url)
    referee.page.get_by_role("link", name="The Lanterns, day 2").click()
    expect(referee.started()["#title"]).to_contain_text("Day 2")
    referee.page.go_back()
    referee.button("Delete").click()
    referee["dialog"].get_by_role("button", name="Delete").click()
    expect(referee["dialog"]).to_have_count(0)
    expect(referee["#saved"]).to_be_hidden()
    headers = {"Authorization": f"Bearer {saved['referee_token']}"}
    assert server.api.get(f"/sessions/{saved['id']}", headers=headers).status_code == 401
    referee.page.goto(address)
    expect(referee["#trouble"]).to_contain_text("only in the browser that began")
