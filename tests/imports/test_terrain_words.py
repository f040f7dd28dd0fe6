import pytest

from hexmarch.errors import Invalid
from hexmarch.imports.terrain_words import TerrainWords
from hexmarch.rules.rulebook import HouseRules, Rulebook
from tests.imports.files import RULES, read_map, terrains, warned

FILE = "Hex,Terrain\n0101,Sludge Forest\n0102,sludge  forest\n0103,Woods\n0104,\n0105,Bog"


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("Sandy Desert, Highway", "desert"),
        ("Town / Farmland", "farmland"),
        ("Hills / Badlands", "hills"),
        ("Wooded Hills", "hilly_forest"),
        ("Dense woods", "heavy_forest"),
        ("Grassy Hills", "hills"),
        ("Crystal Peaks", "mountains"),
        ("Water Kelp Forest", "water"),
        ("Coastal water", "water"),
        ("Coastal", "coast"),
        ("Sea shore", "coast"),
        ("Sandy beach", "coast"),
        ("Coastal desert", "desert"),
        ("Coastal hills", "hills"),
        ("Jungle hills", "jungle"),
        ("Dense rainforest", "jungle"),
        ("Jungle mountains", "mountains"),
        ("Light mist", None),
        ("???", None),
    ],
)
def test_ordinary_words_are_guessed(words, terrain):
    assert TerrainWords(RULES).read(words).terrain == terrain


def test_guesses_are_reported_and_the_unknown_stays_null():
    imported = read_map(FILE)
    assert list(terrains(imported).values()) == [None, None, "forest", None, "bog"]
    assert imported.guessed_terrain == {"woods": "forest"}
    assert imported.unknown_terrain == {"sludge forest": 2}
    assert warned(imported, "'woods' as forest")
    assert warned(imported, "no terrain for 1 hex")


def test_the_callers_meanings_come_first():
    meanings = ["Sludge Forest=Boggy Forest", "woods=null,blank=plain", "moon=snow"]
    imported = read_map(FILE, terrain=meanings)
    assert list(terrains(imported).values()) == [*["boggy_forest"] * 2, None, "plain", "bog"]
    assert warned(imported, "your word 'moon'")


def test_a_meaning_applies_inside_a_longer_phrase():
    words = TerrainWords(RULES, ["glass waste=desert"])
    assert words.read("Great Glass Waste, Road").terrain == "desert"


def test_a_meaning_must_be_a_terrain():
    with pytest.raises(Invalid, match="Did you mean swamp"):
        read_map(FILE, terrain=["woods=swomp"])


def test_only_the_rulesets_own_terrains_are_used():
    patch = {"terrains": {"moor": {"class": "difficult"}, "hilly_forest": None}}
    words = TerrainWords(Rulebook().resolve(HouseRules(patch=patch)))
    assert words.read("Moor").terrain == "moor"
    assert words.read("Wooded Hills").terrain == "forest"


def test_a_dry_lake_bed_is_not_taken_for_water():
    assert read_map("Hex,Terrain\n0101,Dry lake bed").unknown_terrain == {"dry lake bed": 1}
