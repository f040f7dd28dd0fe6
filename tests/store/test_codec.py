"""Every stored value reads back as it was written."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexmarch.errors import Refusal
from hexmarch.expedition.model.layer_table import LAYERS
from hexmarch.store.sessions import codec
from tests.support import orders
from tests.support.core import Game
from tests.support.maps import random_map
from tests.support.orders import both, one, order, some
from tests.support.parties import Expedition, walkers

FLAG = st.booleans()
# Values that equal a default are the ones that are left out, so each field's is among the choices.
WEATHER = some(
    description=one("Fair weather", "Foul weather", "", "Hail"),
    **dict.fromkeys(["impeded", "poor_visibility", "wet", "severe"], FLAG),
)
MEMBER = both(
    one({"speed": 30}, {"speed": 0}, {"movement_inches": 7.5}, {"movement_feet": 90}),
    some(
        load=one(None, 0), wisdom=one(10, 3), tent=FLAG, exhaustion=one(0, 2), days_unfed=one(0, 2)
    ),
    some(name=one("Traveller", "Ada"), on_foot=FLAG, pathfinder=FLAG, survival=one(None, 3)),
)
HEX = some(
    terrain=one(None, "Tangled Forest"),
    name=one(None, "Ox"),
    notes=one(None, ""),
    features=st.lists(both(one({"name": "Well"}), some(hidden=FLAG, roadside=FLAG)), max_size=2),
    lost_chance=one(None, 0),
    **dict.fromkeys(["settlement", "landmark", "assumed"], FLAG),
    **dict.fromkeys(["vehicles", "impassable"], one(None, True, False)),
)
ROW = some(text=one("", "Owl"), weight=one(None, 1, 2), kind=one(None, "event"), wet=FLAG)
TABLE = both(
    st.fixed_dictionaries({"name": one("T"), "rows": st.lists(ROW, min_size=1, max_size=2)}),
    some(use=one(None, "weather"), when=one(None, {}, {"time": "day"}), modifier=one(0)),
)
HOUSE_RULES = st.builds(
    lambda base, row, going, cap: {
        "extends": base,
        "patch": {
            "weather": {"spring": {"rows": {"7": row}}},
            "terrains": {"bog": going},
            "exhaustion": {"cap": cap},
            **({"hunger": None} if cap is None else {}),
        },
    },
    orders.RULESETS,
    WEATHER,
    some(vehicles=FLAG, lost_chance=one(0), fishing=FLAG),
    one(None, 0),
)
ORDERS = st.one_of(
    *orders.DAILY_ORDERS,
    order("start-day", weather=WEATHER),
    order("adjust", reason=one("Why not"), weather=WEATHER),
    order("adjust", reason=one("Why not"), date=orders.DATES),
    order("move", direction=one("n", "se", "sw")),
    order("end-day"),
    orders.journeys(orders.hexes(1, 7)),
    order("party", method="PATCH", join=st.lists(MEMBER, max_size=2)),
    order("hexes/0404", HEX, "PUT"),
    order("tables", method="PUT", tables=st.lists(TABLE, max_size=2)),
    order("ruleset", method="PUT", ruleset=HOUSE_RULES),
    order("reveal", hex=orders.hexes(1, 7), note=one("Geese")),
)


class NoOthers:
    """Makes a party publish what it would in a campaign."""

    def published(self, *_):
        return []


def test_whatever_play_stores_reads_back_the_same():
    layers_seen = set()

    @settings(max_examples=150)
    @given(st.integers(0, 999), st.lists(ORDERS, min_size=6, max_size=12))
    def play(seed, given_orders):
        map = random_map(Random(seed), "even_q", range(9))
        map["hexes"]["0808"] = {"notes": "Much to tell. " * 200}
        map["hexes"]["0405"] |= {"description": "Reeds.", "data": {"scene": [1, 1.0, True, None]}}
        party, sight = walkers(rations=9), seed % 3
        game = Game(map=map, start="0404", terrain="bog", seed=str(seed), party=party, sight=sight)
        for method, path, body in given_orders:
            try:
                game.do(path, False, method, **body)
            except Refusal:
                continue
            assert codec.read_state(codec.write_state(game.state)) == game.state
        for earlier in game.history:
            assert codec.read_entries(codec.write_entries(earlier.entries)) == earlier.entries
        game.do("routes/lane", False, "PUT", kind="track", hexes=["0101", "0102"])
        game.do("tables", False, "PUT", tables=[{"name": "Rumours", "rows": [{"text": "Gold"}]}])
        game.do("roll", table="Rumours")
        game.world.land.index_map()
        game.world.other_parties = NoOthers()
        game.do("reveal", hex="0404")
        game.do("adjust", False, reason="Rain", weather={"wet": True}, position="0303")
        game.do("adjust", False, reason="Fog", believed_position="0202")
        game.do("reveal", hex="0202", note="Bad water")
        game.world.restore({"explored": game.world.first_steps()})
        for name, layer in game.world.layers.items():
            for value in layer.all().values():
                assert codec.read_entry(name, codec.write_entry(name, value)) == value
                layers_seen.add(name)

    play()
    assert layers_seen == LAYERS.keys()


@pytest.mark.parametrize(
    ("stated", "description"),
    [
        ({"description": "Fair weather", "wet": True}, "Fair weather"),
        ({"wet": True}, "Foul weather"),
        ({}, "Fair weather"),
    ],
)
def test_weather_keeps_its_description(api, stated, description):
    party = Expedition(api)
    party.do("start-day", weather=stated)
    assert party.view["weather"]["description"] == description
