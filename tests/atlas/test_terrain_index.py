"""A terrain index says of each hex what the map does."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch import limits
from hexmarch.atlas.grid import Window, col_row, grid_place, hex_id, id_at
from hexmarch.atlas.maps import Hex, Map
from hexmarch.atlas.terrain_index import UNLISTED, TerrainIndex, terrain_key
from hexmarch.store.sessions import codec
from tests.support.maps import random_map
from tests.support.orders import LAYOUTS

PAST_THE_EDGE = st.integers(-limits.COORDINATE - 1, limits.COORDINATE + 1)


@given(LAYOUTS, PAST_THE_EDGE, PAST_THE_EDGE)
def test_a_place_stands_for_one_hex(layout, col, row):
    assert id_at(layout, grid_place(layout, col, row)) == hex_id(col, row)


@settings(max_examples=30)
@given(LAYOUTS, st.integers(0, 999))
def test_a_stored_index_under_edits_agrees_with_the_map(layout, seed):
    random = Random(seed)
    given, edits = (
        Map.model_validate(random_map(random, layout, span)).hexes
        for span in (range(-4, 9), range(7, 11))
    )
    stored = codec.read_entry(
        "terrain_index",
        codec.write_entry("terrain_index", TerrainIndex().with_hexes(layout, given)),
    )
    terrain_index, hexes = stored.with_hexes(layout, edits), given | edits
    assert terrain_index.bounds == Window(-4, -4, 10, 10)
    for id in Window(-6, -6, 12, 12).ids():
        letter = terrain_index.letter(grid_place(layout, *col_row(id)))
        if id in hexes:
            assert terrain_key(terrain_index.kinds[letter]) == terrain_key(hexes[id])
        else:
            assert letter == UNLISTED
    assert set(map(terrain_key, terrain_index.kinds_in_use().values())) == set(
        map(terrain_key, hexes.values())
    )


def test_an_index_holds_nothing_but_the_going():
    town = Hex(terrain="farmland", name="Oxcombe", notes="The reeve is a werewolf")
    terrain_index = TerrainIndex().with_hexes(
        "even_q", {"0505": town, "0506": Hex(terrain="farmland")}
    )
    assert list(terrain_index.kinds.values()) == [Hex(terrain="farmland")]
