"""Laying a file on a map keeps the secrets of both, and tables are not taken for a key."""

import pytest

from tests.support.pages import expect

GHOULS = "# Hex 0305 encounters\n\n| d2 | Met |\n|-|-|\n| 1-2 | Ghouls |\n\n"
WOLVES = "# Forest encounters\n\n| d2 | Met |\n|-|-|\n| 1-2 | Wolves |\n\n"
FOUNDRY = '{"name": "Owls", "formula": "1d1", "results": [{"text": "An owl", "range": [1, 1]}]}'


@pytest.fixture
def drop(referee, tmp_path):
    def drop(name, text, picker="#key-file"):
        (file := tmp_path / name).write_text(text)
        referee[picker].set_input_files(file)

    return drop


@pytest.fixture
def hex(referee, server):
    """Starts on the example map, and reads its hexes."""
    referee.start().button("World", ".tabs").click()
    return lambda id: referee.ask_server(server, "GET", "/map")["hexes"][id]


@pytest.mark.parametrize("key", ["Name,Feature\n0102,X,Wood,", "Feature\n0102,X,"])
def test_a_key_shows_what_the_map_hides_only_if_the_referee_says_so(referee, drop, hex, key):
    [chapel], file = hex("0102")["features"], f"Hex,Notes,{key}Chapel of Rooks\n"
    drop("key.csv", file)
    expect(referee["#laying"]).to_contain_text("what the map hides: “Chapel of Rooks” (0102)")
    referee.answer("Lay it on the map")
    assert hex("0102")["features"] == [chapel]
    assert hex("0102").get("name") != "Chapel of Rooks"
    drop("key.csv", file)
    referee.answer("Lay it on the map", take_showing=True)
    assert hex("0102")["features"] == [{it: chapel[it] for it in ("name", "description")}]


@pytest.mark.parametrize(
    ("file", "mark"),
    [
        ("Hex,Settlement,Name,Feature,Hidden\n0504,yes,Cult Town,Altar,{}\n", "yes"),
        ('0504 forest village {} "Cult Town"\n0503 forest\n', "secret"),
    ],
)
def test_what_a_corrected_file_hides_is_no_longer_told(referee, server, drop, hex, file, mark):
    drop("key.txt", file.format(""))
    referee.answer("Lay it on the map")
    drop("key.txt", file.format(mark))
    expect(referee["#laying"]).to_contain_text("Hide what the file hides: “Cult Town” (0504)")
    referee.answer("Lay it on the map", take_hiding=False)
    assert (hex("0504")["name"], hex("0504")["settlement"]) == ("Cult Town", True)
    drop("key.txt", file.format(mark))
    referee.answer("Lay it on the map")
    assert hex("0504").keys().isdisjoint({"name", "settlement"})
    assert all(it.get("hidden") for it in hex("0504")["features"])
    assert "Cult" not in str(referee.ask_server(server, "POST", "/move", to="0504")["player"])


def test_a_key_is_not_laid_until_its_changes_have_been_shown(referee, proxy, drop, hex):
    proxy.spoil("/maps/merge", "refuse")
    drop("key.csv", "Hex,Name\n0604,Fen\n")
    expect(referee["#laying"]).to_contain_text("The server answered with an")
    proxy.mend()
    referee.button("Lay it on the map").click()
    expect(referee["#laying"]).to_contain_text("It would change 1 hex")
    assert hex("0604").get("name") != "Fen"


def test_a_misspelt_feature_can_be_replaced(referee, drop, hex):
    drop("key.csv", "Hex,Name,Feature\n0604,Fen,Old towr\n")
    referee.answer("Lay it on the map")
    drop("key.csv", "Hex,Name,Feature\n0604,Fen,Old tower\n")
    expect(referee["#laying"]).to_contain_text("leaves out: “Old towr” (0604)")
    referee.answer("Lay it on the map", take_removal=True)
    assert [it["name"] for it in hex("0604")["features"]] == ["Old tower"]


def test_a_key_may_have_a_house_rules_terrain(referee, server, drop, hex):
    ruleset = {"patch": {"terrains": {"ashland": {"cost": 3}}}}
    referee.ask_server(server, "PUT", "/ruleset", ruleset=ruleset)
    drop("key.csv", "Hex,Terrain\n2020,ashland\n")
    referee.answer("Lay it on the map")
    assert hex("2020") == {"terrain": "ashland"}


@pytest.mark.usefixtures("hex")
def test_a_file_that_reads_as_both_opens_as_what_it_mostly_is(referee, drop):
    for tables in WOLVES + GHOULS, GHOULS:
        drop("tables.md", tables, "#tables-file")
        expect(referee["#found-tables"]).to_contain_text("Ghouls")
        referee.answer("Cancel")
    drop("key.md", "# Hex 0101 Ashby\n\n1. Mill\n2. Inn\n", "#tables-file")
    expect(referee["#laying"]).to_contain_text("change 1 hex")
    referee.answer("Cancel")
    drop("key.md", "# Hex 0101 Ashby\n\nKilns.\n\n# Hex 0102 Tor\n\n" + GHOULS, "#tables-file")
    expect(referee["#laying"]).to_contain_text("change 3 hexes")


@pytest.mark.parametrize("text", [WOLVES, WOLVES + GHOULS, FOUNDRY, "d2,Met\n1,Owl\n2,Fox\n"])
def test_tables_dropped_on_the_first_screen_are_to_be_added_after_starting(referee, drop, text):
    drop("tables.txt", text, "#file")
    expect(referee["body"]).to_contain_text("are added after starting")
