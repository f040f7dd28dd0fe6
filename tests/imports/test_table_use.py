"""Headings say what a table is for, and where and when it applies."""

import json

import pytest

from hexmarch.errors import Invalid
from tests.imports.files import SWAMP, WAITS, read_tables, section, ties, warned

NOT_PLAINS = [
    "small_watercourse",
    "snow",
    "large_watercourse",
    "deep_snow",
    "broad_watercourse",
    "water",
]


@pytest.mark.parametrize(
    ("heading", "tie"),
    [
        ("Swamp encounters", {"terrains": SWAMP}),
        ("3. Marshes & Wetlands (The Grey Fens)", {"terrains": ["marsh"]}),
        ("Table B: Hills/Mountains (d20)", {"terrains": ["hills", "mountains"]}),
        ("Wooded hills by night", {"terrains": ["hilly_forest"], "time": "night"}),
        ("Dark Forests & Hills", {"terrains": ["hills", "forest"]}),
        ("Forest (on and off trail)", {"terrains": ["forest"]}),
        ("Forest (on or off the road)", {"terrains": ["forest"]}),
        ("Forest (on & off trail)", {"terrains": ["forest"]}),
        ("Forest (on- and off-trail)", {"terrains": ["forest"]}),
        ("Hills (on / off road)", {"terrains": ["hills"]}),
        ("Night encounters on and off road", {"time": "night"}),
        ("Off-trail encounters", {"routes": ["wild"]}),
        ("The Black Marsh", {"terrains": ["marsh"]}),
        ("Fall and winter", {"seasons": ["autumn", "winter"]}),
        ("Encounters (except winter)", {"seasons": ["spring", "summer", "autumn"]}),
        ("Forest, but not at night", {"terrains": ["forest"], "time": "day"}),
        ("Encounters outside town", {}),
        ("Non-combat encounters", {}),
        ("Day and night", {}),
        ("Fall damage", {}),
        ("Light", {}),
        ("Coastal encounters", {"terrains": ["coast"]}),
        ("Jungle", {"terrains": ["jungle"]}),
        ("Road encounters", {"routes": ["road"]}),
        ("Roads and trails at night", {"routes": ["road", "track", "path"], "time": "night"}),
        ("Forest road", {"terrains": ["forest"], "routes": ["road"]}),
        ("Weather conditions", {"use": "weather"}),
        ("Off-road encounters", {"routes": ["wild"]}),
        ("Urban Borough", {"settlement": True}),
        ("Town encounters", {"settlement": True}),
        ("Forest or town", {"terrains": ["forest"]}),
        ("Hex 0305", {"hexes": ["0305"]}),
        ("Region: Black Marsh", {"regions": ["Black Marsh"]}),
        ("The Ash Fells region", {"regions": ["Ash Fells", "The Ash Fells"]}),
        ("Desert weather", {"terrains": ["desert"], "use": "weather"}),
        ("Regional weather oracle", {"use": "weather"}),
        ("Travel mishaps", {"use": "mishap"}),
        ("Spell mishaps", {"use": "nested"}),
        ("Game animals", {"use": "game"}),
        ("Forest treasure", {"use": "nested"}),
        ("Encounter distance", {"use": "nested"}),
    ],
)
def test_one_heading(heading, tie):
    assert ties(section(heading)) == [tie]
    assert ties(json.dumps({"name": heading, "results": [{"text": "Owl"}]})) == [tie]


def test_outer_headings_count_too():
    file = "# Swamp\n" + section("Day") + section("Night") + "# Weather\n" + section("Winter")
    assert ties(file) == [
        {"terrains": SWAMP, "time": "day"},
        {"terrains": SWAMP, "time": "night"},
        {"seasons": ["winter"], "use": "weather"},
    ]
    assert ties("# Marsh Fires\n" + section("Encounters")) == [{}]


def test_bullets_are_a_table_only_if_a_heading_speaks_of_encounters():
    file = "# Night\n- Camp\n- Eat\n- Sleep\n# Encounters\n## Bog\n- Eel\n- Toad\n- Leech"
    assert ties(file) == [{"terrains": ["bog", "light_bog", "marsh"]}]


def test_the_parts_of_a_regional_tables_result_are_not_regions():
    assert ties("Regional weather\nd1,Weather today,Impact\n1,Rain,Mud") == [{"use": "weather"}]


def test_columns_are_tied_to_their_terrains_and_regions():
    file = 'd1,"Clear, Grasslands",Swamp,Ash Fells\n1,Hare,Eel,Goat'
    assert ties(file) == [
        {"terrains": ["plain"], "except_terrains": NOT_PLAINS},
        {"terrains": SWAMP},
        {"use": "nested"},
    ]
    assert ties(file, region=["Ash Fells"])[2] == {"regions": ["Ash Fells"]}
    regions = [{"regions": ["Ash Fells"]}, {"regions": ["Black Marsh"]}]
    assert ties("d1,Ash Fells,Black Marsh\n1,Goat,Eel", results="regions") == regions
    assert ties("Regional encounters\nd1,Ash Fells,Black Marsh\n1,Goat,Eel") == regions


def test_names_over_the_columns_of_an_encounter_table_are_regions():
    assert ties("Encounters\nd1,Ash Fells,Reed Flats\n1,Goat,Eel")[1] == {"regions": ["Reed Flats"]}
    assert ties("Encounters\nd1,Mood,Goal\n1,Sly,Gold") == [{}]


def test_names_that_tell_encounter_tables_apart_are_regions():
    file = "# Our Campaign\n" + "".join(
        section(name, "Encounter") for name in ("Ash Fells", "Strand", "Wilderness")
    )
    assert ties(file) == [{"regions": ["Ash Fells"]}, {"regions": ["Strand"]}, {}]
    assert warned(read_tables(file), "region named 'Strand'", "terrain=strand=")
    assert ties(file, terrain=["strand=coast"])[1] == {"terrains": ["coast"]}
    assert ties(file, region=["Strand"]) == [{"use": "nested"}, {"regions": ["Strand"]}, {}]


def test_another_subject_is_not_met_in_place_of_the_encounters():
    file = section("Forest sounds") + section("Omens") + section("Forest encounters")
    assert ties(file) == [{"use": "nested"}, {"use": "nested"}, {"terrains": ["forest"]}]
    assert warned(read_tables(file), "only by name", "'Forest sounds' and 'Omens'")


@pytest.mark.parametrize(
    "side",
    [
        section("The Baron's Minions", "Creatures"),
        section("Events"),
        section("Night"),
        section("Corran Hills"),
        section("Forest hazards"),
        section("Forest", "Herb"),
        section("Forest", rows=("Plains", "Hills", "Forest")),
        section("Encounter state"),
        section("Goblin encounters"),
        section("Dungeon encounters"),
        section("Wind"),
        section("Weather effects"),
        "# Foraging\n" + section("Forest") + "# Travel\n",
    ],
)
def test_a_table_that_does_not_say_when_it_is_rolled_waits(side):
    assert ties(side + section("Encounters")) == [WAITS, {}]


def test_a_table_that_is_not_the_only_one_waits_though_nothing_else_is_rolled():
    file = section("Hex - Type") + section("Given names")
    assert ties(file) == [WAITS, WAITS]
    assert ties(section("Hex - Type")) == [{}]


def test_a_time_alone_does_not_put_a_table_in_play():
    assert ties(section("Night events") + section("Omens")) == [WAITS, WAITS]


def test_the_only_table_of_a_note_waits_if_it_is_a_detail_of_the_note():
    assert ties("# The Woods\n" + section("Elvish hunters", "Spell")) == [WAITS]


def test_tables_with_one_heading_are_known_by_the_headings_above_them():
    file = "".join(f"# {name}\n" + section("Encounters") for name in ("Ash Fells", "Reed Flats"))
    assert ties(file) == [{"regions": ["Ash Fells"]}, {"regions": ["Reed Flats"]}]


def test_a_table_serves_one_of_the_same_use_that_rolls_on_it():
    file = section("Special encounters") + section("Encounters", rows=("Special",))
    assert ties(file) == [WAITS, {}]
    assert ties(section("Each watch", rows=("[[Encounters]]",)) + section("Encounters")) == [
        WAITS,
        {},
    ]


@pytest.mark.parametrize("space", ["", "  "])
def test_a_notes_title_counts_as_a_heading(space):
    matter = "---\ntitle: Weather\n---\n".replace("\n", f"{space}\n")
    assert ties(matter + section("Winter")) == [{"seasons": ["winter"], "use": "weather"}]


def test_a_notes_terrain_counts_as_a_heading():
    assert ties("---\nenvironment: desert\n---\n" + section("Encounters")) == [
        {"terrains": ["desert"]}
    ]


def test_a_terrain_taken_from_a_name_above_the_table_is_reported():
    file = "# Fever Marsh\n" + section("Orrow encounters")
    assert warned(read_tables(file), "read as marsh")
    assert ties(file, region=["Orrow"]) == [{"regions": ["Orrow"]}]


def test_tables_under_one_heading_are_known_by_their_columns():
    file = "# The Grey Coast\n## Places\n" + "".join(
        f"|d1|{name} encounters|\n|-|-|\n|1|Owl|\n\n" for name in ("Orrow", "Ashmark")
    )
    assert ties(file) == [{"regions": ["Orrow"]}, {"regions": ["Ashmark"]}]
    file = section("Encounters", "Creature met") + "|d1|Activity|\n|-|-|\n|1|Asleep|"
    assert ties(file) == [{}, WAITS]


@pytest.mark.parametrize(
    "file",
    [
        section("Road / Safe lands", "Encounter") + section("Road / Ash Fells", "Encounter"),
        section("Strange weather") + section("Extreme weather"),
        "# Woodland\n" + section("Novices", "Encounter") + section("Veterans", "Encounter"),
    ],
)
def test_a_name_is_no_region_for_the_weather_or_within_another_place(file):
    assert ties(file) == [WAITS, WAITS]


def test_a_name_that_all_the_encounter_tables_share_is_no_region():
    file = section("Encounters in Orrow (Day)") + section("Encounters in Orrow (Night)")
    assert ties(file) == [{"time": "day"}, {"time": "night"}]


def test_a_table_named_after_a_region_of_the_map_is_rolled_there_though_another_rolls_on_it():
    file = section("Ashmark") + section("Corran Hills", rows=("[[Ashmark]]", "A wyvern"))
    assert warned(read_tables(file), "'Ashmark' and 'Corran Hills'", "region=")
    regions = ["ashmark", "The Corran Hills"]
    assert ties(file, region=regions) == [{"regions": [region]} for region in regions]


def test_the_reply_says_when_each_table_is_used():
    imported = read_tables(section("Desert at night") + section("Encounters") * 2)
    assert [(usage.summary, usage.outranked_by) for usage in imported.usage] == [
        ("Rolled for encounters in desert, by night.", None),
        ("Rolled for encounters wherever no closer table applies.", None),
        (
            "Not rolled for encounters: 'Encounters' applies as widely, and comes first.",
            "Encounters",
        ),
    ]
    assert [warning.code for warning in imported.warning_details] == ["tables_outranked"]


@pytest.mark.parametrize("heading", ["Notes", "Page", "Remarks", "Number"])
@pytest.mark.parametrize("rows", ["d1,Forest,Swamp,{}\n1,Owl,Eel,12", "Forest,Swamp,{}\nOwl,Eel,a"])
def test_a_column_about_the_results_is_no_table(heading, rows):
    tables = read_tables(rows.format(heading)).tables
    assert [table.when.terrains[0] for table in tables] == ["forest", "swamp"]
    assert all(heading in (t.rows[0].secret or t.rows[0].text) for t in tables)


@pytest.mark.parametrize(
    "when", [["terrain=bog,time=night"], ['{"terrains": ["bog"], "time": "night"}']]
)
def test_the_callers_when_replaces_only_what_it_names(when):
    tie = {"terrains": ["bog"], "seasons": ["winter"], "time": "night"}
    assert ties(section("Forest in winter"), when=when) == [tie]


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("swamp", "not a pair"),
        ("terain=bog", "Did you mean terrains"),
        ("terrain=bgo", "Unknown terrain"),
        ("season=monsoon", "Unknown season"),
        ("{", "JSON"),
    ],
)
def test_a_bad_when_is_refused(when, cause):
    with pytest.raises(Invalid, match=cause):
        read_tables(section("Forest"), when=[when])


@pytest.mark.parametrize(
    "file",
    [
        section("Black Marsh encounters") + section("Desert encounters"),
        section("Forest treasure"),
        "d1,Day,Night\n1,2d6 owls,Bats",
        "Our woods\nd1,Who\n1,Owl",
    ],
)
def test_advice_that_comes_with_a_value_mends_its_warning(file):
    advised = [it for it in read_tables(file).warning_details if it.value]
    assert advised
    for it in advised:
        value = [it.value] if it.option == "terrain" else it.value
        assert it.detail not in [
            w.detail for w in read_tables(file, **{it.option: value}).warning_details
        ]


def test_dice_are_asked_for_only_where_they_would_make_a_table():
    numbered, worded = "|Wurf|Tier|\n|-|-|\n|1|Eule|\n|2|Elch|", "|Pace|Miles|\n|-|-|\n|Slow|9|"
    with pytest.raises(Invalid, match="send dice="):
        read_tables(numbered)
    with pytest.raises(Invalid, match=r"with totals\.$"):
        read_tables(worded)


def test_one_kind_of_encounter_among_others_is_not_met_everywhere():
    file = "# Encounters\n" + section("Animals") + section("Aquatic") + section("Pilgrims")
    assert read_tables(file).tables[0].use == "nested"


@pytest.mark.parametrize("heading", ["Hills or road by night", "Road / Hills encounters (night)"])
def test_a_table_for_a_terrain_or_a_way_is_rolled_on_either(heading):
    assert ties(section(heading)) == [
        {"terrains": ["hills"], "time": "night"},
        {"routes": ["road"], "time": "night"},
    ]
    first, second = read_tables(section(heading)).tables
    assert (second.name, second.rows) == (f"{heading} (on a road)", first.rows)


def test_dice_in_a_heading_lose_their_double_brackets():
    assert read_tables(section("Omens ([[1d2]])")).tables[0].name == "Omens (1d2)"


@pytest.mark.parametrize(
    ("heading", "tie"),
    [
        ("Hills, off-road", {"routes": ["wild"]}),
        ("Hill roads and paths", {"routes": ["road", "track", "path"]}),
        ("Hill road, night", {"routes": ["road"], "time": "night"}),
    ],
)
def test_a_way_through_a_terrain_is_not_every_such_way(heading, tie):
    assert ties(section(heading)) == [{"terrains": ["hills"]} | tie]
