"""Painting a map: before play and during it, by mouse, touch and keyboard, over a picture."""

import json
from itertools import pairwise

import pytest
from PIL import Image, ImageDraw

from hexmarch.atlas import grid
from tests.browser.test_page_carrying_on import downloaded, open_with
from tests.support.pages import PHONE, Screen, expect, visiting
from tests.support.painting import Easel
from tests.support.parties import walkers


def wait_until_kept(screen, layout):
    """The painting is stored a moment after it is drawn, and nothing on the page shows when."""
    kept = screen.page.evaluate(
        """async (layout) => {
          const { DRAFT, fetchKept } = await import(new URL("page/paint/shelf.js", location));
          const read = async () => (await fetchKept("map", DRAFT))?.map.layout;
          for (let tries = 0; tries < 600 && (await read()) !== layout; tries++)
            await new Promise((resume) => setTimeout(resume, 50));
          return read();
        }""",
        layout,
    )
    assert kept == layout


def start_on_it(easel, server):
    """The map that the server has, once the party has set out on the painting."""
    easel.choose("Done")
    return easel.screen.start("Start on this map").ask_server(server, "GET", "/map")


def having(map, **fields):
    return {id for id, hex in map["hexes"].items() if fields.items() <= hex.items()}


def ways(map):
    return sorted((route["kind"], " ".join(route["hexes"])) for route in map["routes"])


def test_the_painters_grid_agrees_with_the_servers_in_every_layout(referee):
    ids = ["0505", "0604", "0000", "-3.2", "1209", "101.-7"]
    for layout in grid.DIRECTIONS:
        found = referee.page.evaluate(
            """async ([layout, ids]) => {
              const grid = new (await import(new URL("page/paint/grid.js", location))).Grid(layout);
              const inward = (id) => grid.corners.map(({ x, y }) =>
                grid.at({ x: grid.centre(id).x + x * 0.95, y: grid.centre(id).y + y * 0.95 }));
              return ids.map((id) => [grid.neighbours(id), inward(id), grid.line("0505", id)]);
            }""",
            [layout, ids],
        )
        for id, (neighbours, at_corners, line) in zip(ids, found, strict=True):
            assert sorted(neighbours) == sorted(grid.neighbours(layout, id))
            assert set(at_corners) == {id}
            assert len(line) == grid.distance(layout, "0505", id)
            assert all(b in grid.neighbours(layout, a) for a, b in pairwise(["0505", *line]))


def test_a_blank_grid_is_painted_with_a_mouse_and_started_on(referee, server):
    easel = Easel.blank(referee, "odd_r", columns=8, rows=6)
    easel.choose("Fill").drag("0404").choose("Forest", "1 hex").drag("0101", "0401")
    easel.choose("Hills", "7 hexes").drag("0806")
    easel.choose("Region", "Fill")
    referee["[name=region]"].fill("Rookshaw")
    easel.drag("0201")
    easel.choose("Road").drag("0103", "0603", "0403")
    easel.choose("River").drag("0505").drag("0305").drag("0205").drag("0205").drag("0102")
    easel.choose("Settlement").drag("0403")
    referee.answer("Mark it", name="<b>Oxford</b>")

    map = start_on_it(easel, server)
    assert (map["layout"], len(map["hexes"])) == ("odd_r", 48)
    forest = {"0101", "0201", "0301", "0401"}
    assert having(map, terrain="forest") == having(map, region="Rookshaw") == forest
    assert having(map, terrain="hills") == {"0806", "0706", "0705", "0805"}
    assert len(having(map, terrain="plain")) == 40
    assert ways(map) == [("river", "0505 0405 0305 0205"), ("road", "0103 0203 0303 0403")]
    assert having(map, settlement=True, name="<b>Oxford</b>") == {"0403"}
    assert referee.ask_server(server)["position"] == "0403"


def test_the_keyboard_alone_paints_draws_and_undoes(referee, server):
    easel = Easel.blank(referee, columns=5, rows=5, terrain="plain")
    easel.keys("3", "ArrowUp")
    expect(referee[".pointed"]).to_have_text("0302 · plain")
    referee.page.keyboard.down("Shift")
    easel.keys("ArrowDown", "ArrowDown")
    referee.page.keyboard.up("Shift")
    easel.keys("6", "]", "Space", "Control+z", "[", "ArrowLeft", "Space", "Control+z", "Control+y")
    easel.keys("r", "Space", "ArrowUp", "ArrowUp", "Enter", "Escape", "s", "Enter")
    referee.page.keyboard.type("Tor\n")
    expect(referee[".pointed"]).to_contain_text("0202 · Tor")
    map = start_on_it(easel, server)
    assert having(map, terrain="forest") == {"0302", "0303", "0304"}
    assert having(map, terrain="hills") == {"0204"}
    assert ways(map) == [("road", "0204 0203 0202")]


@pytest.mark.chromium
def test_one_finger_paints_and_two_move_the_map_without_painting(browser, proxy, server):
    """Only Chromium can be sent the touches of several fingers."""
    with visiting(browser, proxy.url, has_touch=True, is_mobile=True, **PHONE) as referee:
        easel = Easel.blank(referee, columns=6, rows=6, terrain="plain").choose("Forest")
        device = referee.page.context.new_cdp_session(referee.page)

        def touch(kind, *places):
            points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

        top, middle, low, foot = easel.places("0202", "0203", "0204", "0205")
        for step in ("Start", top), ("Move", middle), ("End",):
            touch(*step)
        for step in ("Start", low), ("Start", low, middle), ("Move", foot, top), ("End",):
            touch(*step)
        (_, upper), (_, lower) = easel.places("0203", "0204")
        assert lower - upper == pytest.approx(3 * (low[1] - middle[1]), rel=0.05)
        assert referee.page.evaluate("document.documentElement.scrollWidth") == 360
        assert having(start_on_it(easel, server), terrain="forest") == {"0202", "0203"}


def test_a_painting_outlasts_a_reload_and_is_thrown_away_only_when_asked(browser, referee):
    Easel.blank(referee, columns=3, rows=3).choose("Fill").drag("0202").choose("Done")
    referee.fill("#import", layout="odd_r")
    expect(referee.hex("0202")).to_contain_text("plain")
    wait_until_kept(referee, "odd_r")
    referee.page.reload()
    expect(referee.hex("0202")).to_contain_text("plain")
    expect(referee["[name=layout]"]).to_have_value("odd_r")
    referee.button("Paint a map").click()
    referee.answer("Paint on the example map")
    referee.answer("Keep it")
    referee.button("Download it").click()
    file = downloaded(browser, referee.page)
    referee.button("Throw it away").click()
    referee.answer("Throw it away")
    referee.page.reload()
    expect(referee["output"]).to_contain_text("a day")
    expect(referee["#import"]).to_have_count(0)
    referee["#file"].set_input_files(file)
    expect(referee["#import h2"]).to_contain_text("9 hexes")
    expect(referee["[name=layout]"]).to_have_value("odd_r")


def test_a_grid_of_more_hexes_than_a_map_holds_is_refused(referee):
    referee.button("Paint a map").click()
    referee.fill("dialog", columns=300, rows=300)
    referee.button("Paint", "dialog").click()
    expect(referee["dialog"]).to_contain_text("at most 50,000 hexes")


def test_rubbing_out_splits_a_route_and_keeps_its_name_and_miles(referee, server, tmp_path):
    hexes = [f"010{row}" for row in range(1, 7)]
    road = {"kind": "road", "hexes": hexes, "name": "Ridgeway", "miles": [1, 2, 3, 4, 5]}
    river = {"kind": "river", "hexes": ["0103", "0203", "0204"]}
    drawn = {id: {"terrain": "hills"} for id in [*hexes, "0203", "0204"]}
    (file := tmp_path / "map.json").write_text(
        json.dumps({"hexes": drawn, "routes": [road, river]})
    )
    referee["#file"].set_input_files(file)
    referee.button("Paint it").click()
    easel = Easel(referee).choose("Rub out").drag("0103", "0104").drag("0204")
    map = start_on_it(easel, server)
    pieces = [("river", "0103 0203"), ("road", "0101 0102 0103"), ("road", "0104 0105 0106")]
    assert ways(map) == pieces
    roads = [(it["name"], it["miles"]) for it in map["routes"] if it["kind"] == "road"]
    assert roads == [("Ridgeway", [1, 2]), ("Ridgeway", [4, 5])]


@pytest.mark.parametrize(
    ("stroke", "left"),
    [
        (["0302", "0304"], [("river", "0301 0302 0303 0304 0305")]),
        (["0303"], [("river", "0301 0302 0303 0304 0305")]),
        (["0305", "0301"], [("road", "0302 0303 0304")]),
    ],
)
def test_of_a_road_and_a_river_that_run_together_one_is_rubbed_out(referee, server, stroke, left):
    easel = Easel.blank(referee, columns=6, rows=6, terrain="plain")
    easel.choose("Road").drag("0302", "0304").choose("River").drag("0301", "0305")
    assert ways(start_on_it(easel.choose("Rub out").drag(*stroke), server)) == left


@pytest.mark.parametrize(("answer", "kept"), [("Carry on with that", 9), ("Replace it", 4)])
def test_a_second_tab_asks_before_it_replaces_a_painting(referee, proxy, answer, kept):
    other = Screen(referee.page.context.new_page())
    other.page.goto(proxy.url)
    expect(other["output"]).to_contain_text("a day")
    Easel.blank(referee, columns=3, rows=3).choose("Fill").drag("0202").choose("Done")
    expect(referee.hex("0202")).to_contain_text("plain")
    other.button("Paint a map").click()
    other.answer("Paint", columns=2, rows=2)
    other.answer(answer)
    if answer == "Replace it":
        Easel(other).choose("Done")
    expect(other["#import h2"]).to_contain_text(f"{kept} hexes")
    expect(other["#import svg"]).to_be_visible()
    if answer == "Replace it":
        # The first tab throws away only what it shows.
        referee.button("Throw it away").click()
        referee.answer("Throw it away")
    other.page.reload()
    expect(other["#import h2"]).to_contain_text(f"{kept} hexes")


def test_every_tool_is_in_view_on_a_small_screen_either_way_up(referee):
    Easel.blank(referee, columns=3, rows=3)
    for width, height in (740, 360), (640, 360), (320, 640), (1024, 768):
        referee.page.set_viewport_size({"width": width, "height": height})
        assert referee[".tool-list"].evaluate("it => it.scrollWidth <= it.clientWidth"), width


def colour_at(easel, id):
    easel.screen.page.evaluate("new Promise(requestAnimationFrame)")
    return easel.screen[".easel canvas"].evaluate(
        """(canvas, [x, y]) => {
          const box = canvas.getBoundingClientRect();
          return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
        }""",
        easel.places(id)[0],
    )


# Where three hexes are on a picture whose hexes are squat, and on one that is turned by 12°.
SPOTS = {
    "stretch": {"0101": (100, 100), "0505": (420, 260), "0302": (260, 140)},
    "turn": {"0101": (200, 80), "0505": (356, 362), "0302": (291, 162)},
}


@pytest.mark.parametrize("fit", SPOTS)
def test_a_picture_is_lined_up_by_two_hexes_and_stays_in_the_browser(
    referee, server, tmp_path, fit
):
    picture = Image.new("RGB", (1000, 500), "white")
    spots = SPOTS[fit]
    for (x, y), colour in zip(spots.values(), ["red", "lime", "blue"], strict=True):
        ImageDraw.Draw(picture).rectangle((x - 9, y - 6, x + 9, y + 6), colour)
    picture.save(file := tmp_path / "scan.png")
    sent = []
    referee.page.on("request", lambda request: sent.append(request.url))

    referee["#file"].set_input_files(file)
    referee.answer("Paint", columns=5, rows=5)
    easel = Easel(referee)
    expect(referee[".hint"]).to_contain_text("Line it up")
    box = referee[".easel"].bounding_box()
    scale = min(box["width"] / 1000, box["height"] / 500)
    for id in "0101", "0505":
        x, y = (spots[id][0] - 500) * scale, (spots[id][1] - 250) * scale
        easel.mouse.click(box["x"] + box["width"] / 2 + x, box["y"] + box["height"] / 2 + y)
        referee.answer("Pin it", hex=id)
    expect(referee[".pinning"]).to_have_count(0)
    referee.fill("#painter", fit=fit)
    assert colour_at(easel, "0302") == [0, 0, 255, 255]

    start_on_it(easel.choose("Terrain").drag("0404"), server)
    assert colour_at(Easel.in_play(referee), "0302") == [0, 0, 255, 255]
    assert not any("import" in url for url in sent)


def test_in_play_a_stroke_is_one_command_and_undo_takes_it_back(referee, server):
    before = referee.start().ask_server(server, "GET", "/map")
    revision = referee.ask_server(server)["revision"]
    easel = Easel.in_play(referee).choose("Desert").drag("0101", "0104")
    easel.choose("Track").drag("0106", "0109").saved()
    map = referee.ask_server(server, "GET", "/map")
    assert having(map, terrain="desert") == {"0101", "0102", "0103", "0104"}
    assert map["hexes"]["0102"] == before["hexes"]["0102"] | {"terrain": "desert"}
    assert set(ways(map)) - set(ways(before)) == {("track", "0106 0107 0108 0109")}
    assert referee.ask_server(server)["revision"] == revision + 2

    easel.choose("Undo", "Undo").saved()
    assert referee.ask_server(server, "GET", "/map") == before
    assert referee.ask_server(server, "GET", "/accounts")["accounts"] == []
    easel.choose("Redo", "Done")
    expect(referee.started().hex("0104")).to_contain_text("desert")


def test_undo_paints_over_a_stroke_and_leaves_the_play_that_came_after_it(referee, server):
    before = referee.start().ask_server(server, "GET", "/map")
    easel = Easel.in_play(referee)
    referee["[name=passes_edge]"].check()
    easel.choose("Desert").drag("0101", "0100").saved()
    assert having(referee.ask_server(server, "GET", "/map"), terrain="desert") == {"0100", "0101"}
    referee.ask_server(server, "PATCH", "/party", add_rations=5)
    easel.choose("Undo").saved()
    assert referee.ask_server(server, "GET", "/map")["hexes"] == before["hexes"] | {
        "0100": {"terrain": None}
    }
    assert referee.ask_server(server)["party"]["rations"] == 45


def test_a_stroke_over_anothers_edit_is_stopped_and_the_edit_is_shown(referee, server):
    easel = Easel.in_play(referee.start()).choose("Desert")
    easel.mouse.move(*easel.places("0101")[0])
    easel.mouse.down()
    referee.ask_server(server, "PATCH", "/hexes/0101", terrain="snow")
    easel.mouse.up()
    expect(referee["#trouble"]).to_contain_text("Someone else has just changed that part")
    expect(referee[".pointed"]).to_contain_text("snow")
    assert referee.ask_server(server, "GET", "/map")["hexes"]["0101"]["terrain"] == "snow"

    road = referee.ask_server(server, "GET", "/map")["routes"][0]
    referee["#trouble button"].click()
    easel.choose("Rub out").mouse.move(*easel.places(road["hexes"][1])[0])
    easel.mouse.down()
    referee.ask_server(server, "PUT", f"/routes/{road['id']}", **road | {"name": "Theirs"})
    easel.mouse.up()
    expect(referee["#trouble"]).to_be_visible()
    assert referee.ask_server(server, "GET", "/map")["routes"][0] == road | {"name": "Theirs"}


def test_the_painter_follows_an_edit_made_through_another_party(referee, server):
    member = referee.start().ask_server(server)["party"]["members"][0]["id"]
    scouts = referee.ask_server(server, "POST", "/split", members=[member], name="Scouts")["id"]
    easel = Easel.in_play(referee)
    easel.saved()
    easel.mouse.move(*easel.places("0303")[0])
    server.api.patch(
        f"/sessions/{scouts}/hexes/0303",
        json={"terrain": "snow"},
        headers={"Authorization": f"Bearer {referee.saved['referee_token']}"},
    ).raise_for_status()
    expect(referee[".pointed"]).to_contain_text("snow")
    easel.choose("Forest").drag("0303").saved()
    assert referee.ask_server(server, "GET", "/hexes/0303")["terrain"] == "forest"


def test_a_referee_who_is_painting_sees_that_the_players_wait(referee, server):
    referee.start().ask_server(server, "POST", "/adjust", reason="go", players_may_order=True)
    referee.ask_server(server, "PATCH", "/hexes/0505", settlement=False, encounter_chance=6)
    Easel.in_play(referee).saved()
    referee.ask_server(server, "POST", "/player/end-day")
    expect(referee["#painter [role=status]"]).to_have_text("Waiting for you: The Lanterns")
    assert "Waiting for you" in referee.page.title()


def test_a_house_rules_terrain_is_on_the_palette_of_a_party_with_no_map(referee, server):
    ruleset = {"patch": {"terrains": {"glacier": {"cost": 6}}}}
    referee.start("Start with no map").ask_server(server, "PUT", "/ruleset", ruleset=ruleset)
    easel = Easel.in_play(referee).choose("Glacier").drag("5051", "5052")
    easel.saved()
    assert having(referee.ask_server(server, "GET", "/map"), terrain="glacier") == {"5051", "5052"}


def test_the_painter_opens_on_the_party_of_a_map_that_lists_no_hex(referee, server):
    world = {"party": walkers(), "map": {"default_terrain": "meadow"}, "start": "0505"}
    made = server.api.post("/sessions", json=world).json()
    open_with(referee, made["referee_token"], id=made["id"])
    easel = Easel.in_play(referee)
    easel.choose("Forest").drag("0506").saved()
    assert having(referee.ask_server(server, "GET", "/map"), terrain="forest") == {"0506"}
    easel.choose("Fill").drag("0404")
    expect(referee["#trouble"]).to_contain_text("Use a brush beyond it")
