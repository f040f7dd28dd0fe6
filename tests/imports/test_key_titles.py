"""What the title and the first lines of a key's entry say of its hex."""

import pytest

from hexmarch.errors import Invalid
from tests.imports.files import read_map, warned, zipped


def seen(file):
    hex = read_map(file).map.hexes["0304"]
    return hex.terrain, hex.name, hex.settlement, [it.name for it in hex.features]


@pytest.mark.parametrize(
    "file",
    [
        "## Hex (3, 4): Tor\nTerrain: hills",
        "## Hex 1: Tor\nCoordinates: (3, 4)\nTerrain: hills\n## Hex 2\nCoordinates: (3, 5)",
        "## 0304 (Hills) Tor\nForest.",
        "## 0304: Hills; Tor",
        "# 0304 Tor\nTerrain: hills\n\n1. **0305** north\n2. **0404** east",
        "## 03-04 Tor\nHills.\n## 04-05 Mere\n## 04-06 Pit",
        "# 3. The North\n## 3.4 Tor\nTerrain: hills\n## 3.5 Mere",
        "## 0304 Tor\nHills.\n|d2|Terrain|Met|\n|-|-|-|\n|1|Bog|Eel|\n|2|Sea|Cod|",
        "## 0304\nVillain: a witch | Name: Meg\nName: Tor\nTerrain: hills",
        "**0304: Tor** (Hills) A crag.\n\n**0305** Bog",
        "# Hills\n## 0304 Tor\n# Bog\n## 0305 Mere",
        "## 0304 Tor\n| Danger | Terrain |\n|-|-|\n| 2 | Hills |",
        "## 0304 Tor\n| Terrain | Hills |\n|-|-|\n| Danger | 2 |",
        "## 0304 Tor\nTerrain: Hills\n| Feature | Description |\n|-|-|\n| Pit | Deep |",
        "## 0304 Tor\n**Lair**: Bog troll<br>**Biome**: Hills",
        "## 0304 Tor\nDanger: 2 | Terrain: Hills",
        "---\nhex: 0304\ntitle: Tor\ntags: [hex, terrain/hills]\n---",
        pytest.param(zipped({"0304.md": '+++\ntitle = "Tor"\nterrain = "hills"\n+++'}), id="toml"),
    ],
)
def test_ways_to_give_a_terrain_and_a_name(file):
    assert seen(file) == ("hills", "Tor", False, [])


@pytest.mark.parametrize(
    "file", ["## 0304 Tor (a troll's lair)", "- 0304 Tor [a troll's lair]\n- 0305 Mere"]
)
def test_a_remark_in_a_title_is_the_referees(file):
    hex = read_map(file).map.hexes["0304"]
    assert (hex.name, hex.notes) == ("Tor", "a troll's lair")


@pytest.mark.parametrize(
    ("title", "name", "is_settlement"),
    [
        ("Ashby (Village)", "Ashby", True),
        ("Ruined Ashby (village)", "Ruined Ashby", False),
        ("Ashby Wood (North)", "Ashby Wood (North)", False),
        ("EMPTY", None, False),
    ],
)
def test_a_title_may_say_what_the_place_is(title, name, is_settlement):
    assert seen(f"## Hex 0304 - {title}")[1:3] == (name, is_settlement)


@pytest.mark.parametrize(
    "file",
    [
        "# Encounters\n- **1-2:** Elk\n- **3-6:** Owl",
        "# Encounters\n12-15 - Rain\n16-22 - Ambush",
        "## Calm (1-20)\nSun.\n## Rough (21-60)\nRain.",
        "## Hazards (D20)\nRocks.",
        "**99.** An elk\n\n**100.** An owl",
        "## 2. Tables\n### 2.1 Forest\nElk.\n### 2.2 Hills\nGoats.",
    ],
)
def test_totals_dice_and_the_numbers_of_sections_are_not_hexes(file):
    with pytest.raises(Invalid):
        read_map(file)


def test_a_mark_before_the_ids_is_dropped_unless_it_tells_maps_apart():
    assert seen("---\nhex: ZZ 0304\nname: Tor\n---")[1] == "Tor"
    with pytest.raises(Invalid, match="'N-0304' does not name a hex"):
        read_map("Hex,Name\nN-0304,Tor\nS-0304,Mere")
    assert seen("Hex,Name\n0304,Tor\nU-0304,Cave")[1:] == ("Tor", False, [])


@pytest.mark.parametrize(
    "body",
    [
        "Visible: no, only when searched for\nFeature: Cave",
        "| Hidden | yes |\n|-|-|\n| Feature | Cave |",
        "| Secrets | |\n|-|-|\n| Feature | Cave |",
        "| Terrain | Size | Hidden? |\n|-|-|-|\n| Bog | 2 | yes |\n\nFeature: Cave",
        "GM notes: an ambush | Site: Cave",
        "**Secret:** a cult | **Feature:** Cave",
    ],
)
def test_a_feature_beside_a_secret_is_hidden(body):
    (cave,) = read_map(f"## Hex 0304\n{body}").map.hexes["0304"].features
    assert (cave.name, cave.hidden) == ("Cave", True)


def test_a_link_in_a_name_is_no_remark():
    assert seen("hex: 0304\nname: The [old mill](mill.md)")[1] == "The old mill"


def test_a_line_for_each_hex_gives_its_terrain_and_keeps_its_contents_from_the_players():
    hexes = read_map("7,12 Hills: A camp, and a well\n\n8,9 Swamp: Bridge, Lair, Tomb").map.hexes
    assert [(it.terrain, it.name) for it in hexes.values()] == [("hills", None), ("swamp", None)]


def test_lettered_facts_beside_a_table_of_hexes_are_no_hexes():
    facts = "- **B01**: A bell rings.\n- **B02**: It is cracked.\n\n"
    imported = read_map(f"{facts}## Map\n\n|Hex|Name|\n|-|-|\n|0304|Weir|\n|0305|Kiln|")
    assert [*imported.map.hexes] == ["0304", "0305"]
    assert warned(imported, "Line 1", "skipped")


def test_a_table_of_rumours_takes_no_hex_from_the_headings():
    file = "## 0304 Ashby\n## 0305 Weir\n## Rumours\n|ID|Description|\n|-|-|\n|R1|A bell|"
    assert seen(file)[1] == "Ashby"


def test_a_list_in_brackets_leaves_a_name_a_name():
    assert seen("0304 Ashby (village, inn, shrine)\n\n0305 Kiln")[1] == "Ashby"


def test_words_after_a_bracket_may_show_that_a_line_is_no_name():
    assert seen("0304 Reedbank (ruin) hides a cult\n\n0305 Kiln")[1] is None


@pytest.mark.parametrize("title", ["# Ashby (Hex 0710)", "## 0710 - Ashby"])
def test_a_note_for_one_hex_may_go_on_to_the_hexes_round_it(title):
    around = "## 0609 - Oath Stone\nMoss.\n\n## 0711 - Eel Mere\nReeds.\n"
    imported = read_map(f"---\nhex: '0710'\n---\n{title}\nA market.\n\n{around}")
    assert {id: (hex.name, hex.notes) for id, hex in imported.map.hexes.items()} == {
        "0710": ("Ashby", "A market."),
        "0609": ("Oath Stone", "Moss."),
        "0711": ("Eel Mere", "Reeds."),
    }
    assert "not taken" not in str(imported.warnings)


def test_the_years_in_a_hexs_note_are_not_hexes():
    years = "## 1203 - The siege\nFire.\n## 1240 - The flood\nMud."
    assert [*read_map(f"---\nhex: '0710'\n---\n# Ashby\n{years}").map.hexes] == ["0710"]


@pytest.mark.parametrize(
    "mark", ["hidden: true\n---", "tags: [secret]\n---", "---\n**Hidden:** yes"]
)
def test_a_hidden_hexs_note_hides_the_hexes_that_it_goes_on_to(mark):
    around = "## 0609 - Oath Stone\nMoss.\n\n## 0711 - Eel Mere\nReeds.\n"
    hexes = read_map(f"---\nhex: '0710'\n{mark}\n{around}").map.hexes
    assert [hexes[id].name for id in ("0609", "0711")] == [None, None]


def test_a_heading_after_a_notes_entries_is_not_its_hexs_name():
    note = "---\nhex: '0505'\n---\n## 0505 - Ashby\n## 0504 - Mill\n## The Mayor Is a Vampire\nYes."
    hex = read_map(note).map.hexes["0505"]
    assert (hex.name, hex.features) == ("Ashby", ())


@pytest.mark.parametrize("parts", ["## North (0504)\n## South (0506)", "## 001 Inn\n## 002 Mill"])
def test_the_exits_and_rooms_in_a_hexs_note_are_not_hexes(parts):
    assert [*read_map(f"---\nhex: '0505'\n---\n# Ashby\n{parts}").map.hexes] == ["0505"]
