"""A referee adds files one after another, and corrects them. No table is lost, moved or told."""

import pytest

from tests.imports.files import section
from tests.support.parties import Expedition


class Referee(Expedition):
    def __init__(self, api):
        hexes = {"0505": {"terrain": "forest"}}
        super().__init__(api, map={"default_terrain": "meadow", "hexes": hexes})

    def drop(self, *files):
        for file in files:
            read = self.api.post(f"{self.url}/tables/import", content=file, headers=self.referee)
            self.do("tables", False, method="PUT", tables=read.json()["tables"], merge=True)
        return self

    def set_by_hand(self, name, **when):
        table = self.tables[name]
        table |= {"use": "encounter", "when": (table["when"] or {}) | when, "set_by_hand": True}
        self.do("tables", False, method="PUT", tables=[table], merge=True)

    @property
    def tables(self):
        return {it["name"]: it for it in self.get("/tables")["tables"]}

    @property
    def texts(self):
        return {name: [row["text"] for row in it["rows"]] for name, it in self.tables.items()}

    @property
    def uses(self):
        return {it["table"]: it["use"] for it in self.get("/tables/usage")["usage"]}


@pytest.fixture
def referee(api):
    return Referee(api)


def under(heading, **tables):
    return f"# {heading}\n" + "".join(section(name, rows=rows) for name, rows in tables.items())


SECRETS = under("GM only", Omens=["the baron dies"], Hoards=["gold"])
RED_SKY = section("Weather", rows=["Red sky. [[Omens]]"])


@pytest.mark.parametrize(
    "files",
    [
        [SECRETS, RED_SKY],
        [RED_SKY, SECRETS],
        [RED_SKY + SECRETS, RED_SKY],
        [RED_SKY, under("GM only", Omens=["the baron dies"])],
        [RED_SKY, SECRETS, section("Omens", rows=["the baron dies tonight"])],
        [SECRETS, section("Weather", rows=["Red sky. Roll on the Omens table"])],
    ],
)
def test_a_secret_table_is_the_referees_whichever_file_rolls_on_it(referee, files):
    day = referee.drop(*files).do("start-day", False)
    assert "the baron dies" in str(day["referee"])
    assert "Red sky." in day["player"]["summary"]
    assert "baron" not in str(day["player"])


@pytest.mark.parametrize(
    ("row", "told"),
    [
        ({"text": "A monk, [[Motives]], alone"}, "A monk, alone"),
        ({"text": "A monk ([[Motives]])"}, "A monk"),
        ({"text": "[[Motives]]: a monk"}, "a monk"),
        ({"text": "A monk", "table": "Motives"}, "A monk"),
        ({"text": "A monk", "secret": "[[Motives]]"}, "A monk"),
    ],
)
def test_a_secret_tables_result_leaves_no_gap_in_the_words(api, row, told):
    motives = {"name": "Motives", "secret": True, "rows": [{"text": "a spy"}]}
    drawn = api.post("/tables/roll", json={"tables": [{"name": "Met", "rows": [row]}, motives]})
    assert (drawn.json()["text"], drawn.json()["secret"]) == (told, "a spy")


def test_a_secret_subtable_does_not_replace_a_public_one(referee):
    forest, swamp = (
        section(f"{it} encounters", rows=["[[Motives]]"]) for it in ("Forest", "Swamp")
    )
    referee.drop(
        forest + section("Motives", rows=["nuts"]), swamp + under("GM only", Motives=["spy"])
    )
    assert (referee.texts["Motives"], referee.texts["Motives (swamp)"]) == (["nuts"], ["spy"])


def land(name, *birds):
    animals = ["Deer", "Wolf", "[[Birds]]"]
    return under(name, Encounters=["[[Animals]]"], Animals=animals, Birds=birds, Treasure=[name])


def test_another_places_file_replaces_no_subtable_however_deep_or_alike(referee):
    forest = referee.drop(land("Forest", "Owl", "Crow", "Jay")).tables
    referee.drop(land("Swamp", "Owl", "Crow", "Heron"))
    assert {name: referee.tables[name] for name in forest} == forest
    assert referee.texts["Animals (swamp)"][2] == "[[Birds (swamp)]]"
    referee.drop(land("Swamp", "Egret"), land("Forest", "Rook"))
    assert len(referee.tables) == 8
    assert (referee.texts["Birds"], referee.texts["Birds (swamp)"]) == (["Rook"], ["Egret"])


def test_a_parent_corrected_alone_rolls_on_its_own_places_subtable(referee):
    referee.drop(land("Forest", "Owl"), land("Swamp", "Heron"))
    referee.drop(under("Swamp", Encounters=["Hag", "[[Animals]]"]))
    assert referee.texts["Encounters (swamp)"] == ["Hag", "[[Animals (swamp)]]"]


def test_a_subtable_corrected_alone_replaces_the_one_that_it_is_like(referee):
    referee.drop(land("Forest", "Owl"), land("Swamp", "Heron", "Rail"))
    referee.drop(section("Birds", rows=["Heron", "Teal", "Coot"]))
    assert (referee.texts["Birds"], referee.texts["Birds (swamp)"][2]) == (["Owl"], "Coot")
    assert referee.uses["Birds (swamp)"] == "nested"


def test_a_setting_by_hand_does_not_make_another_places_table_a_correction(referee):
    referee.drop(under("Forest", Encounters=["Wolf", "Monk"])).set_by_hand(
        "Encounters", time="night"
    )
    referee.drop(under("Swamp", Encounters=["Eel", "Monk"]))
    assert referee.texts == {"Encounters": ["Wolf", "Monk"], "Encounters (swamp)": ["Eel", "Monk"]}


def test_a_table_set_by_hand_is_corrected_though_its_number_has_changed(referee):
    forest, hills, swamp = (
        under(it, Encounters=[it + " rat"]) for it in ("Forest", "Hills", "Swamp")
    )
    referee.drop(forest + swamp).set_by_hand("Encounters 2", time="night")
    referee.drop(hills + forest + swamp.replace("rat", "eel"))
    assert len(referee.tables) == 3
    assert referee.texts["Encounters 2"] == ["Swamp eel"]
    assert referee.tables["Encounters 2"]["when"]["time"] == "night"


def test_a_table_for_anywhere_does_not_replace_a_places(referee):
    referee.drop(under("Forest", Encounters=["Wolf"]), section("Encounters", rows=["Monk"]))
    referee.drop(section("Encounters", rows=["Pedlar"]))
    assert referee.texts == {"Encounters": ["Wolf"], "Encounters (general)": ["Pedlar"]}


def test_a_table_may_be_corrected_to_cover_more_land(referee):
    referee.drop(
        under("Forest", Encounters=["Wolf"]), under("Hills and forest", Encounters=["Wolf"])
    )
    (table,) = referee.tables.values()
    assert {"hills", "forest"} <= {*table["when"]["terrains"]}


@pytest.mark.parametrize(
    ("file", "name"),
    [
        (under("Weather", Temperature=["Mild"], Wind=["Calm"]), "Wind"),
        (section("Encounters") + section("Retinue"), "Retinue"),
        (
            section("Forest", rows=["[[Forest animals]]"]) + section("Forest animals"),
            "Forest animals",
        ),
    ],
)
def test_a_table_corrected_alone_is_used_as_it_was(referee, file, name):
    uses = referee.drop(file).uses
    assert referee.drop(section(name, rows=["New"])).uses == uses
    assert referee.texts[name] == ["New"]


def test_a_subtable_stays_out_of_play_when_its_parent_lets_it_go(referee):
    referee.drop(section("Forest", rows=["[[Outlaws]]"]), section("Outlaws"), section("Forest"))
    assert referee.uses["Outlaws"] == "nested"


def test_a_waiting_table_is_ready_to_be_made_the_weather(referee):
    referee.drop(section("Wind", rows=["Fury. Travel impeded"]))
    wind = referee.tables["Wind"]
    assert (wind["use"], wind["part"], wind["rows"][0]["impeded"]) == ("nested", "Wind", True)


@pytest.mark.parametrize(
    "files",
    [
        [under("GM tables", Weather=["Red sky. [[Omens]]"]), SECRETS],
        [
            under("GM tables", **{"Swamp encounters": ["[[Omens]]"]})
            + "## Secrets\n#"
            + section("Omens", rows=["the baron dies"]),
            RED_SKY,
        ],
    ],
)
def test_a_secret_table_stays_so_among_files_that_are_headed_as_the_referees(referee, files):
    day = referee.drop(*files).do("start-day", False)
    assert "the baron dies" in str(day["referee"])
    assert "baron" not in str(day["player"])
    summaries = {it["table"]: it["summary"] for it in referee.get("/tables/usage")["usage"]}
    assert summaries["Omens"].endswith("The players are not told its results.")


def test_a_subtable_of_several_tables_is_not_replaced_by_another_places(referee):
    for place, animal in ("Forest", "Boar"), ("Swamp", "Leech"), ("Swamp", "Eel"):
        parents = {f"{place} by {time}": ["[[Animals]]"] for time in ("day", "night")}
        referee.drop(under("Encounters", **parents, Animals=[animal]))
    assert len(referee.tables) == 6
    assert referee.texts["Animals"] == ["Boar"]
    assert referee.texts[referee.texts["Swamp by night"][0].strip("[]")] == ["Eel"]


def test_a_subtable_corrected_alone_may_have_no_row_left_as_it_was(referee):
    referee.drop(land("Forest", "Owl"), section("Birds", rows=["1d4 owls"]))
    assert (referee.texts["Birds"], referee.uses["Birds"]) == (["[[1d4]] owls"], "nested")


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        ("Forest", "Random tables", "Encounters"),
        ("Encounters by day", "Encounters by night", "Forest"),
        ("Forest", "Forest at night", "Encounters"),
        ("Tables", "Winter", "Weather"),
        ("Winter encounters", "Summer encounters", "Forest"),
        ("Encounters", "Weather", "Forest"),
        ("Encounters", "Hunting", "Forest"),
    ],
)
def test_a_namesake_for_another_place_time_or_use_replaces_nothing(referee, first, second, name):
    kept = referee.drop(under(first, **{name: ["Wolf", "Elf", "Owl"]})).tables[name]
    alike = ["Wolf", "Monk" if second == "Random tables" else "Elf", "Nun"]
    referee.drop(under(second, **{name: alike}), under(second, **{name: ["Elk"]}))
    assert referee.tables[name] == kept
    assert [*referee.texts.values()][1:] == [["Elk"]]


def test_a_waiting_table_is_put_in_play_by_a_corrected_heading(referee):
    referee.drop(section("Beasts") + section("Retinue"))
    referee.drop(under("Forest encounters", Beasts=["Owl", "Elk"]))
    assert referee.uses == {"Beasts": "encounter", "Retinue": "nested"}


def test_a_table_for_a_terrain_or_a_way_is_corrected_on_both(referee):
    referee.drop(section("Hills or road"), section("Hills or road", rows=["Monk"]))
    assert [*referee.texts.values()] == [["Monk"], ["Monk"]]


@pytest.mark.parametrize("name", ["Swamp encounters", "Fen"])
@pytest.mark.parametrize("when", [None, {"terrains": ["marsh", "swamp"]}, {"terrains": ["bog"]}])
def test_a_file_corrects_a_written_table_whose_name_says_its_place(referee, name, when):
    table = {"name": name, "when": when, "rows": [{"text": "Eel"}]}
    referee.do("tables", False, method="PUT", tables=[table])
    assert referee.drop(section(name)).texts == {name: ["Owl", "Elk"]}


def test_a_file_of_other_tables_leaves_a_places_subtable_alone(referee):
    forest = referee.drop(land("Forest", "Owl")).tables
    referee.drop(section("Animals", rows=["Lion"]) + section("Treasure", rows=["Gold"]))
    assert {name: referee.tables[name] for name in forest} == forest


def test_a_places_file_leaves_a_subtable_that_is_for_anywhere(referee):
    forest = section("Forest", rows=["[[Animals]]"])
    referee.drop(section("Encounters", rows=["[[Animals]]"]) + forest + section("Animals"))
    referee.drop(forest + section("Animals", rows=["Boar"]))
    assert (referee.texts["Animals"], referee.texts["Animals (forest)"]) == (
        ["Owl", "Elk"],
        ["Boar"],
    )
