"""The first screen: the party, the referee's own map, and where they start."""

import io
from pathlib import Path

from openpyxl import Workbook

from tests.support.pages import PHONE, expect

EXAMPLE = Path(__file__).parents[2] / "examples" / "map.json"


def choose(screen, folder, content, name="key.csv"):
    (file := folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    screen["#file"].set_input_files(file)


def test_the_page_is_served_with_a_strict_policy_and_the_one_example_map(api):
    policy = api.get("/").headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert api.get("/page/example-map.json").content == EXAMPLE.read_bytes()
    assert api.get("/page/font.ttf").content.startswith(b"\0\1\0\0")


def test_a_pace_has_its_unit_and_shows_what_it_comes_to(referee, server):
    referee.fill("#party", rate=12, party="The Owls")
    expect(referee["output"]).to_have_text("2 travel points a day")
    referee.fill("#party", unit="movement_inches")
    expect(referee["output"]).to_have_text("8 travel points a day")
    referee.start("Start with no map")
    assert referee.ask_server(server)["party"]["members"][0]["movement_inches"] == 12


IS_IN_ROWS = """() => {
  const top = (id) => document.querySelector(`polygon[data-hex="${id}"]`).getBoundingClientRect().y;
  return Math.abs(top("0101") - top("0201")) < 1;
}"""


def test_a_hex_key_is_dropped_in_and_its_answers_outlast_a_change_of_rules(referee, server):
    key = "0101,meadow,Home\n0102,zzyx,Pit\n0201,forest,Wood\n0202,hills,Tor\n"
    referee[".drop"].evaluate(
        """(target, key) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([key], "key.csv"));
          target.dispatchEvent(Object.assign(new Event("drop", {bubbles: true}), {dataTransfer}));
        }""",
        key,
    )
    expect(referee["#import"]).to_contain_text("not clear which column")
    expect(referee["#import"]).not_to_contain_text("=")
    expect(referee["#columns [name=terrain]"]).to_have_value("2")
    referee["#columns [name=terrain]"].press("Enter")
    referee.fill("#meanings", zzyx="swamp")
    referee.fill("#import", layout="odd_r")
    referee.fill("#party", ruleset="dungeon_hours")
    expect(referee.hex("0102")).to_contain_text("swamp")
    expect(referee["[name=zzyx]"]).to_have_value("swamp")
    # The last reading would move the hexes as one is pressed.
    expect(referee["#progress"]).to_be_empty()
    referee.page.wait_for_function(IS_IN_ROWS)
    referee.hex("0201").click()
    referee.start("Start on this map")

    expect(referee["#position"]).to_have_text("Position0201")
    expect(referee["[data-direction=w]"]).to_have_attribute("title", "To 0101")
    hexes = referee.ask_server(server, "GET", "/map")["hexes"]
    terrains = {id: hex["terrain"] for id, hex in hexes.items()}
    assert terrains == {"0101": "meadow", "0102": "swamp", "0201": "forest", "0202": "hills"}


def test_a_terrain_column_under_another_heading_can_be_named(referee, tmp_path):
    choose(referee, tmp_path, "Hex,Land,Name\n0101,meadow,Home\n0102,swamp,Pit\n")
    referee["#columns [name=terrain]"].fill("Land")
    referee.button("Read again").click()
    expect(referee.hex("0102")).to_contain_text("Pit: swamp")


def test_a_start_that_is_empty_off_the_map_or_in_water_is_refused(referee, tmp_path):
    choose(referee, tmp_path, EXAMPLE.read_bytes(), "vale.json")
    expect(referee["[name=start]"]).to_have_value("0505")
    faults = {"": "Choose the starting hex", "4040": "not on the map", "Lantern Mere": "is water"}
    for typed, fault in faults.items():
        referee["[name=start]"].fill(typed)
        referee.button("Start on this map").click()
        expect(referee["#import"]).to_contain_text(fault)
    referee["[name=start]"].fill("eelwick")
    expect(referee.start("Start on this map")["#position"]).to_have_text("Position0808")


def test_another_sheet_of_a_workbook_is_offered_in_plain_words(referee, tmp_path):
    book, content = Workbook(), io.BytesIO()
    for sheet, count in (book.active, 3), (book.create_sheet("Isles"), 2):
        for row in ["Hex", "Terrain"], *([f"010{n + 1}", "hills"] for n in range(count)):
            sheet.append(row)
    book.save(content)
    choose(referee, tmp_path, content.getvalue(), "world.xlsx")
    referee.button("Read “Isles”").click()
    expect(referee["#import h2"]).to_have_text("world.xlsx: 2 hexes")
    expect(referee["#import"]).not_to_contain_text("sheet=")


def test_a_word_left_unanswered_is_asked_in_play_and_goes_in_the_key(referee, tmp_path):
    referee.page.set_viewport_size(PHONE["viewport"])
    choose(referee, tmp_path, "Hex,Terrain\n0101,meadow\n0102,zzyx\n")
    assert referee["#meanings select"].bounding_box()["width"] > 250
    referee.start("Start on this map").with_real_dice()["[data-direction=s]"].click()
    referee.answer("Go on", terrain="hills")
    referee.settle()
    expect(referee["#key"]).to_contain_text("0102 hills")
