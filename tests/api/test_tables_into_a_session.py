"""A file's tables are fitted to the map and the tables that a session already has."""

import pytest

from hexmarch import limits
from tests.imports.files import section
from tests.support.parties import Expedition, events

WOOD = {"hexes": {"0101": {"terrain": "forest"}, "0102": {"terrain": "swamp"}}}
RIVER = {"kind": "river", "hexes": ["0101", "0102"]}


def read(api, party, file, **query):
    path = f"{party.url}/tables/import"
    return api.post(path, content=file, params=query, headers=party.referee).json()


def note(place, *beasts):
    parent = section("Encounters", rows=("Beasts",))
    return f"# {place}\n{parent}{section('Beasts', rows=beasts)}"


def having(api, file, **changes):
    tables = api.post("/tables/import", content=file).json()["tables"]
    return Expedition(api, map=WOOD, tables=[tables[0] | changes, *tables[1:]])


def test_namesakes_for_another_place_are_named_apart_and_roll_on_their_own(api):
    reply = read(api, having(api, note("Forest", "Wolf")), note("Swamp", "Eel"))
    assert [it["table"] for it in reply["usage"]] == ["Encounters (swamp)", "Beasts (swamp)"]
    assert reply["tables"][0]["rows"][0]["text"] == "[[Beasts (swamp)]]"


def names_of(api, party, file):
    return [it["name"] for it in read(api, party, file)["tables"]]


def met(above, *rows, name="Encounters"):
    return f"# {above}\n{section(name, rows=rows)}"


def test_a_file_with_corrected_rows_keeps_its_names(api):
    party = having(api, note("Forest", "Wolf"))
    assert names_of(api, party, note("Forest", "Bear")) == ["Encounters", "Beasts"]


def test_a_file_with_a_corrected_place_moves_its_table(api):
    (table,) = read(api, having(api, met("Forest", "Wolf")), met("Swamp", "Wolf"))["tables"]
    assert (table["name"], table["when"]["terrains"][0]) == ("Encounters", "swamp")


def test_a_section_added_to_a_file_leaves_the_others_their_names(api):
    forest, hills, swamp = (met(it, it.lower() + " beast") for it in ("Forest", "Hills", "Swamp"))
    names = names_of(api, having(api, forest + swamp), forest + hills + swamp)
    assert names == ["Encounters", "Encounters 2 (hills)", "Encounters 2"]


def test_a_name_that_says_only_when_does_not_replace_another_places(api):
    party = having(api, met("Forest", "Owl", name="Night"))
    assert names_of(api, party, met("Swamp", "Wisp", name="Night")) == ["Night (swamp)"]


def test_a_rewritten_table_replaces_one_that_was_put_on_the_roads_by_hand(api):
    when = {"terrains": ["hills"], "routes": ["road"]}
    party = having(api, met("Hills", "Wolf"), use="encounter", when=when, set_by_hand=True)
    (table,) = read(api, party, met("Hills", "Elk"))["tables"]
    assert (table["name"], table["when"]) == ("Encounters", when)


def test_a_table_that_is_named_apart_takes_no_unrelated_one_with_it(api):
    party = having(api, met("Forest", "Wolf") + "# Sky\n" + section("Weather"))
    file = met("Swamp", "Eel") + "# Sky\n" + section("Weather", rows=("Hail",))
    assert names_of(api, party, file) == ["Encounters (swamp)", "Weather"]


def test_what_the_referee_set_by_hand_outlasts_the_file_but_not_an_option(api):
    file = section("Omens") + section("Retinue")
    party = having(api, file, use="encounter", when={"routes": ["road"]}, set_by_hand=True)
    reply = read(api, party, file)
    assert reply["usage"][0]["summary"] == "Rolled for encounters on a road."
    assert "Omens" not in " ".join(reply["warnings"])
    assert read(api, party, file, use="weather")["tables"][0]["use"] == "weather"


@pytest.mark.parametrize("row", ["Beasts", "Roll on the Beasts table", "[[Beasts]]"])
def test_a_row_rolls_on_a_subtable_that_the_session_has(api, row):
    reply = read(api, having(api, note("Forest", "Wolf")), section("Swamp", rows=(row,)))
    assert reply["tables"][0]["rows"][0]["text"] == "[[Beasts]]"
    assert "tables_missing" not in [it["code"] for it in reply["warning_details"]]


def test_words_never_take_a_sessions_table_out_of_play(api):
    party = having(api, section("Wilderness encounters"))
    reply = read(api, party, section("Swamp", rows=("Roll on the Wilderness table",)))
    assert "[[" not in reply["tables"][0]["rows"][0]["text"]
    assert "stays as words" in " ".join(reply["warnings"])


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ([met("Forest", "Wolf", "Monk", "-"), met("Swamp", "Eel", "Monk", "-")], ["swamp"]),
        ([met(it, it) + section("Treasure") for it in ("Forest", "Road")], ["road"]),
        ([met("Travel", "Monk"), met("Swamp", "Eel")], ["swamp"]),
        (
            [met(it, it) for it in ("Forest", "Swamp by day", "Swamp by night")],
            ["swamp, day", "swamp, night"],
        ),
        (
            [met("Forest", "Wolf", "Elk"), met("Swamp", "Eel"), met("Swamp", "Eel", "Wolf", "Elk")],
            ["swamp"],
        ),
    ],
)
def test_a_file_for_another_place_never_replaces_the_first(api, files, names):
    party = having(api, files[0])
    first, *_ = tables = party.get("/tables")["tables"]
    for file in files[1:]:
        tables = [*{it["name"]: it for it in tables + read(api, party, file)["tables"]}.values()]
        api.put(f"{party.url}/tables", json={"tables": tables}, headers=party.referee)
    assert tables[0] == first
    kept = [it["name"] for it in tables[1:] if it["name"].startswith("Encounters")]
    assert kept == [f"Encounters ({name})" for name in names]


def test_a_subtable_that_another_place_needs_is_not_replaced(api):
    forest, swamp = (
        section(f"{place} encounters", rows=("Beasts",)) + section("Beasts", rows=(beast,))
        for place, beast in (("Forest", "Wolf"), ("Swamp", "Eel"))
    )
    assert read(api, having(api, forest), swamp)["tables"][1]["name"] == "Beasts (swamp)"


def test_a_table_for_a_place_that_the_map_lacks_says_so(api):
    usage = read(api, Expedition(api, map=WOOD), section("Desert") + section("Swamp"))["usage"]
    assert ["no such place" in it["summary"] for it in usage] == [True, False]


@pytest.mark.parametrize(
    ("more", "field"), [({}, "routes"), ({"0103": {"terrain": "small_watercourse"}}, "terrains")]
)
def test_a_river_is_a_way_unless_the_map_has_it_as_a_terrain(api, more, field):
    party = Expedition(api, map={"hexes": WOOD["hexes"] | more, "routes": [RIVER]})
    assert [*read(api, party, section("River encounters"))["tables"][0]["when"]] == [field]


def test_a_secret_of_weather_in_parts_names_each_part_once(api):
    rows = [{"text": "Warm", "secret": "A curse"}]
    tables = [{"name": it, "use": "weather", "part": it, "rows": rows} for it in ("Air", "Wind")]
    day = Expedition(api, map=WOOD, tables=tables).do("start-day", False)
    (rolled,) = events(day, "table_rolled")
    assert rolled["summary"].startswith("Weather: Air: Warm; Wind: Warm")


def test_a_row_of_the_greatest_length_may_roll_on_a_renamed_table(api):
    row = "[[Beasts]] ".ljust(limits.TEXT_LENGTH, "x")
    file = met("Swamp", row) + section("Beasts", rows=("Eel",))
    tables = read(api, having(api, note("Forest", "Wolf")), file)["tables"]
    assert tables[0]["rows"][0]["text"].startswith("[[Beasts (swamp)]] x")


def table(name, text="Wolf", **more):
    return {"name": name, "rows": [{"text": text}]} | more


def merge(party, *tables):
    return party.send("tables", False, "PUT", tables=list(tables), merge=True)


def test_a_merged_table_takes_the_place_of_its_namesake_however_that_is_written(api):
    party = Expedition(api, tables=[table("Wild beasts"), table("Owls"), table("WILD BEASTS")])
    assert merge(party, table("Eels"), table("wild-beasts", "Bear")).status_code == 200
    assert [it["name"] for it in party.get("/tables")["tables"]] == ["wild-beasts", "Owls", "Eels"]
    assert "Bear" in party.do("encounter", force=True)["referee"]["summary"]


def test_a_merged_table_may_roll_on_one_that_the_session_has(api):
    party = Expedition(api, tables=[table("Owls")])
    assert merge(party, {"name": "Wood", "rows": [{"table": "Owls"}]}).status_code == 200
    refusal = merge(party, {"name": "Fen", "rows": [{"table": "Eels"}]}).json()
    assert refusal["errors"][0]["pointer"] == "/tables/0/rows/0/table"


def test_a_merge_may_not_give_a_session_too_many_tables(api):
    party = Expedition(api, tables=[table(f"T{n}") for n in range(limits.TABLES)])
    assert merge(party, table("T0")).status_code == 200
    assert merge(party, table("Owls")).json()["code"] == "limit_reached"
