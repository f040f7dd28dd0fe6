import pytest

from hexmarch import limits
from hexmarch.errors import Invalid
from tests.imports.files import UNTIDY, delimited, read_map, terrains, warned, with_hidden, workbook

KEY = [
    ["Hex", "Terrain", "Name", "Description"],
    ["0101", "Forest", "Café Müller", "A well, a dog; and \u201cOld Tom\u201d"],
    ["0102", "Hills / Badlands", "", "Wind \u2013 always"],
    ["1210", "Sea", "Gull Bay", ""],
]


def test_a_quoted_comma_does_not_split_a_row():
    hex = read_map(delimited(KEY)).map.hexes["0101"]
    assert (hex.terrain, hex.name, hex.notes) == ("forest", *KEY[1][2:])


@pytest.mark.parametrize("form", UNTIDY)
def test_untidy_forms_give_the_same_map(form):
    assert read_map(UNTIDY[form](KEY)).map == read_map(delimited(KEY)).map


@pytest.mark.parametrize("heading", ["HEX #", "hex_key", " Hex Key ", "Hex (col/row)"])
def test_headings_and_terrain_in_any_case(heading):
    assert terrains(read_map(f"{heading},TERRAIN\n0101,TANGLED FOREST")) == {
        "0101": "tangled_forest"
    }


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (["101", "12", "1203.0"], ["0101", "0012", "1203"]),
        (["07.82", "120.7", "-1.3"], ["0782", "120.7", "-1.3"]),
        (["7.01", "7.1", "7.11"], ["0701", "0710", "0711"]),
        (["7.1", "7.10"], ["0701", "0710"]),
        (["101", "1,203"], ["0101", "1203"]),
        (["Hex 0101", "#0102", "(3, 4)", "05-06"], ["0101", "0102", "0304", "0506"]),
        (["A1", "C12"], ["0101", "0312"]),
        (["001002", "120007"], ["0102", "120.7"]),
    ],
)
def test_ids(written, read):
    assert list(terrains(read_map(delimited([["Hex"], *zip(written)])))) == read


def test_numbers_in_a_workbook_are_ids():
    file = workbook(Key=[["Hex", "Terrain"], [101, "bog"], [1203.0, "bog"], [7.82, "bog"]])
    assert list(terrains(read_map(file))) == ["0101", "1203", "0782"]


def test_x_and_y_place_a_hex_but_its_id_outranks_them():
    assert terrains(read_map("y,x,terrain\n2,-1,bog")) == {"-1.2": "bog"}
    imported = read_map("x,y,hex,terrain\n2,5,0105,bog\n3,3,,bog")
    assert list(terrains(imported)) == ["0105", "0303"]
    assert warned(imported, "Line 2", "Ids were used")


@pytest.mark.parametrize("first", [1, 2000, 2000.0])
def test_a_serial_id_does_not_outrank_coordinates(first):
    rows = [[first + n, n // 2, n % 2] for n in range(4)]
    imported = read_map(delimited([["id", "q", "r"], *rows, ["Total", 2, 2]]))
    assert list(terrains(imported)) == ["0000", "0001", "0100", "0101"]


def test_axial_coordinates():
    assert list(terrains(read_map("q,r,s\n0,0,0\n2,0,-2"))) == ["0000", "0201"]
    assert list(terrains(read_map("q,r\n2,0", coordinates="axial"))) == ["0201"]
    assert warned(read_map("q,r\n2,0"), "coordinates=axial")


def seen(hex) -> tuple:
    return hex.name, hex.settlement, [(each.name, each.hidden) for each in hex.features]


@pytest.mark.parametrize(
    "file",
    [
        "Hex,Feature,Hidden\n0101,Tomb,yes",
        "Hex,Name,Secret?\n0101,Tomb,X",
        "Hex,Settlement,GM only\n0101,Tomb,TRUE",
        "Hex,Feature,Hidden\n0101,Tomb,maybe\n0102,Well,yes",
        "Hex,Feature,Visible\n0101,Tomb,",
        "Hex,Feature (hidden)\n0101,Tomb",
        "Hex,Feature,secret_feature\n0101,,Tomb",
        "Hex,Feature,Feature hidden?\n0101,Tomb,yes",
        "Hex,Feature\n0101,Tomb (hidden)",
        "|Hex|Name|\n|-|-|\n|0102|Well|\n\n## Secret places\n\n|Hex|Name|\n|-|-|\n|0101|Tomb|",
        "# Secret places\n|Hex|Terrain|Feature|\n|-|-|-|\n|0101|forest|Tomb|",
        "# 2. Secrets\n## A\n|Hex|Name|\n|-|-|\n|0102|Pit|\n## B\n|Hex|Name|\n|-|-|\n|0101|Tomb|",
        "Hidden features\nHex,Feature\n0101,Tomb",
        "Hidden features, by hex\nSort with care\nHex,Feature\n0101,Tomb",
        "Hex,Feature\n0102,Well\nGM only\n0101,Tomb",
        "Hex,Terrain,Feature,Status\n0101,forest,Tomb,hidden",
        "Hex,Terrain,Feature,Type\n0101,forest,Tomb,Hidden",
        'Hex,Feature,Tags\n0101,Tomb,"undead, secret"',
        "Hex,Feature,Discovered\n0101,Tomb,no",
        "Hex,Feature,Known to players\n0101,Tomb,no",
        "Hex,Feature,Spoiler\n0101,Tomb,yes",
        "Hex,Feature\n0101,Tomb - hidden",
        "Hex,Feature\n0101,Tomb\u2014GM only",
        "Hex,Feature\n0101,Secret: Tomb",
        "Hex,Feature\n0101,Tomb (hidden: DC 15)",
        "Hex,Feature (hidden)\n0101,Tomb (GM: it is a mimic)",
        pytest.param(with_hidden([["Hex", "Feature"], ["0101", "Tomb"]], "B"), id="column"),
        pytest.param(with_hidden([["Hex", "Feature"], ["0101", "Tomb"]], 2), id="row"),
        pytest.param(workbook(Secrets=[["Hex", "Feature"], ["0101", "Tomb"]]), id="sheet"),
    ],
)
def test_what_is_marked_hidden_must_be_searched_for(file):
    assert seen(read_map(file).map.hexes["0101"]) == (None, False, [("Tomb", True)])


def test_what_is_not_marked_stays_in_sight():
    file = "Hex,Name,Feature,Feature (hidden),Secret\n0101,Hidden Vale,Well,Tomb,It is dry"
    hex = read_map(file + "\n0102,Tor,Cairn,,no").map.hexes["0101"]
    assert seen(hex) == ("Hidden Vale", False, [("Well", False), ("Tomb", True)])
    assert hex.notes == "It is dry"


@pytest.mark.parametrize(
    "file",
    [
        "# The Secret of Bone Hill\n|Hex|Name|\n|-|-|\n|0101|Inn|",
        "GM's hex key\nHex,Name\n0101,Inn",
        "Add a row for each hex, and do not forget its secret doors\nHex,Name\n0101,Inn",
        "# Secrets\n|Hex|Name|\n|-|-|\n|0102|Pit|\n# Sights\n|Hex|Name|\n|-|-|\n|0101|Inn|",
        "|Hex|Name|\n|-|-|\n|0101|Inn|\n\n%%\n|Hex|Name|\n|-|-|\n|0101|Lair|\n%%",
        "Hex,Name,Notes\n0102,Tor,\n,,a secret door\n0101,Inn,It has a hidden cellar",
        "Hex,Name,Status,Known for,Discovered\n0101,Inn,open,ale,yes",
        "Hex,Name\n0101,Inn (secretly a cult)",
        pytest.param(with_hidden([["Hex", "Name"], ["0101", "Inn"], [102]], 3, "C"), id="xlsx"),
    ],
)
def test_a_secret_hides_no_more_than_it_must(file):
    assert seen(read_map(file).map.hexes["0101"]) == ("Inn", False, [])


@pytest.mark.parametrize("name", ["Secret door to the crypt", "Tomb - hidden by ivy"])
def test_what_is_described_as_hidden_is(name):
    hex = read_map(f"Hex,Feature\n0101,{name}").map.hexes["0101"]
    assert seen(hex) == (None, False, [(name, True)])


def test_the_name_in_a_hidden_row_is_the_referees():
    hex = read_map("Hex,Name,Feature,Hidden\n0101,Troll lair,Cave,yes").map.hexes["0101"]
    assert (seen(hex), hex.notes) == ((None, False, [("Cave", True)]), "Name: Troll lair")


def test_naming_a_hidden_column_does_not_reveal_it():
    imported = read_map("Hex,Feature (hidden)\n0101,Tomb", columns="feature=2")
    assert seen(imported.map.hexes["0101"]) == (None, False, [("Tomb", True)])


@pytest.mark.parametrize(
    "file",
    [
        "|Hex|Terrain|\n|-|-|\n|0101|bog|\n\n# Rumours\n|d100|What|\n|-|-|\n|1-99|A|\n|100|B|",
        "|Hex|Terrain|\n|-|-|\n|0101|bog|\n\n|ID|Name|\n|-|-|\n|207|Ann|",
        "Hex,Terrain\n0101,bog\n\n2d6,Rumour\n2-11,A\n12,B",
    ],
)
def test_a_later_table_makes_no_hexes(file):
    imported = read_map(file)
    assert terrains(imported) == {"0101": "bog"}
    assert warned(imported, "not a hex key")


def test_a_key_may_be_in_several_tables():
    file = "|Hex|Terrain|Name|\n|-|-|-|\n|0101|bog|[[a|Ash]]|\n\n|Terrain|Hex|\n|-|-|\n|hills|0102|"
    assert terrains(read_map(file)) == {"0101": "bog", "0102": "hills"}
    assert read_map(file).map.hexes["0101"].name == "Ash"


def test_prose_is_not_suggested_as_terrain():
    with pytest.raises(Invalid) as caught:
        read_map("0101,A toll bridge below the hills.\n0102,Fleas in the desert.")
    assert (caught.value.option, caught.value.value) == ("columns", "hex=1,notes=2")


def test_rows_for_one_hex_are_merged():
    imported = read_map(
        "Hex,Terrain,Settlement,Notes\n0101,,Ashby,A mill\n0101,bog,Nether Ashby,A ford\n0101,hills"
    )
    hex = imported.map.hexes["0101"]
    assert (hex.terrain, hex.name, hex.settlement) == ("bog", "Ashby", True)
    assert (hex.notes, hex.features[0].name) == ("A mill\n\nA ford", "Nether Ashby")
    assert warned(imported, "Line 4", "'bog' and 'hills'")


def test_a_junk_row_is_named_by_its_line_in_the_file():
    imported = read_map('Hex,Notes\n0101,"two\nlines"\nsoon,later')
    assert warned(imported, "Line 4, column 1", "'soon'")


def test_the_assumed_layout_is_reported():
    assert warned(read_map(delimited(KEY)), "even_q was assumed")
    told = read_map(delimited(KEY), layout="Odd-Q")
    assert told.map.layout == "odd_q"
    assert not warned(told, "assumed")


@pytest.mark.parametrize("columns", ["hex=2,terrain=3,name=4", "Hex=B; Terrain=C; Name=D"])
def test_a_file_with_no_header_says_what_to_send(columns):
    file = "Ann,0101,Forest,Ashby\nBo,0102,Swamp,"
    with pytest.raises(Invalid, match=r"no header.*columns=hex=2,terrain=3,name=4 "):
        read_map(file)
    imported = read_map(file, columns=columns)
    assert terrains(imported) == {"0101": "forest", "0102": "swamp"}
    assert imported.map.hexes["0101"].name == "Ashby"


def test_no_row_of_data_is_taken_for_a_header():
    assert list(terrains(read_map("1,1,bog,Town\n1,2,bog", columns="x=1,y=2"))) == ["0101", "0102"]
    assert list(terrains(read_map("0101,Key\n0102,Lock", columns="hex=1"))) == ["0101", "0102"]


def test_columns_may_be_named_by_their_headings():
    file = "Karte\nFeld;Gelände\n0101;bog"
    assert terrains(read_map(file, columns="hex=Feld,terrain=Gelände")) == {"0101": "bog"}


def test_the_sheet_with_the_key_is_found_or_chosen():
    file = workbook(About=[["Hex"], ["Be kind"]], Land=KEY, Caves=KEY[:2])
    assert len(read_map(file).map.hexes) == 3
    assert warned(read_map(file), "'Caves'")
    assert len(read_map(file, sheet="caves").map.hexes) == 1
    with pytest.raises(Invalid, match="Unknown sheet 'Cave'"):
        read_map(file, sheet="Cave")


def test_what_is_too_long_is_cut_with_a_warning():
    imported = read_map(f"Hex,Name,Notes\n0101,{'n' * 300},{'d' * 30_000}")
    hex = imported.map.hexes["0101"]
    assert (len(hex.name), len(hex.notes)) == (limits.NAME_LENGTH, limits.TEXT_LENGTH)
    assert warned(imported, "Line 2", "cut to 200")


def test_one_hex_too_many(monkeypatch):
    monkeypatch.setattr(limits, "MAP_HEXES", 2)
    with pytest.raises(Invalid, match="Line 4: a map has at most 2 hexes"):
        read_map(delimited(KEY))


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        ('Hex,Name\n0101,"Ashby\n0102,Bree', {}, "Line 2: a quotation mark"),
        ("Hex,Name\nsoon,Ashby", {}, "Line 2, column 1: 'soon' does not name a hex"),
        ("Dear diary", {}, "not Text Mapper"),
        ("0101,bog", {"columns": "hex=1,terain=2"}, "Did you mean terrain"),
        ("0101,bog", {"columns": "terrain=2"}, "neither hex nor both x and y"),
        ("0101,bog", {"columns": "hex"}, "not a pair"),
    ],
)
def test_refusals(file, options, cause):
    with pytest.raises(Invalid, match=cause):
        read_map(file, **options)


@pytest.mark.parametrize(
    "file",
    [
        "Hex,Terrain\n0101,Ruined town",
        "Hex,Terrain\n0101,abandoned village",
        "Hex,Terrain\n0101,Ghost town",
        "Hex,Settlement\n0101,Ashby (ruins)",
        "Hex,Terrain,Settlement\n0101,Ruined town,Ashby",
        "0101 forest ruined-town",
    ],
)
def test_a_ruin_is_no_settlement(file):
    assert not read_map(file).map.hexes["0101"].settlement


@pytest.mark.parametrize("ids", ["0103, 0105", "0103-0105", "0103/0105"])
def test_a_row_may_be_for_several_hexes(ids):
    imported = read_map(delimited([["Hex", "Terrain"], [ids, "bog"]]))
    assert terrains(imported) == {"0103": "bog", "0105": "bog"}
    assert warned(imported, "no hex between them")


def test_ids_may_be_headed_index():
    hex = read_map("Index,Region,Landmark,Secret\n72.30,Vale,Ashby,A cult").map.hexes["7230"]
    assert (hex.name, hex.region, hex.notes) == ("Ashby", "Vale", "A cult")


def test_a_table_that_counts_the_hexes_of_each_terrain_makes_none():
    counts = "|Terrain|Hexes|\n|-|-|\n|bog|119|\n|sea|20|\n|hills|1|\n\n"
    assert terrains(read_map(f"{counts}|Hex|Terrain|Name|\n|-|-|-|\n|3_4|bog|Mere|")) == {
        "0304": "bog"
    }


def test_beside_a_table_a_remark_that_opens_with_an_id_is_no_entry():
    file = "- C5 = home\n- D4 = the ford\n\n|Hex|Name|\n|-|-|\n|C5|Ashby|\n|D4|Ford|"
    assert [hex.name for hex in read_map(file).map.hexes.values()] == ["Ashby", "Ford"]


def test_ids_that_all_differ_from_x_and_y_are_one_warning():
    warnings = read_map("Hex,x,y\n0101,2,1\n0102,2,2").warnings
    assert sum("Ids were used" in warning for warning in warnings) == 1


@pytest.mark.parametrize(
    ("after", "is_warned"), [("\n## Ways\nGo north.", False), ("||Tor|", True)]
)
def test_prose_after_a_markdown_key_is_no_row_of_it(after, is_warned):
    imported = read_map(f"|Hex|Name|\n|-|-|\n|0101|Ashby|\n|0102|Fen|\n{after}")
    assert warned(imported, "no hex id") == is_warned
