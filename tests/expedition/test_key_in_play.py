"""A hex's description, the referee's key to it, and a plugin's data."""

import json

import pytest

from hexmarch import limits
from tests.support.core import Game
from tests.support.parties import VEER_LEFT, Expedition, events
from tests.support.rules import land, northward

MERE = {
    "terrain": "meadow",
    "description": "Reeds stand taller than a rider",
    "notes": "The eels are the king's.",
    "features": [
        {"name": "Jetty", "description": "Rotten."},
        {"name": "Cache", "hidden": True, "description": "Forty gold."},
    ],
    "data": {"my-plugin": {"scene": "a1"}},
}


def test_the_players_get_a_description_when_they_first_enter_and_it_stays_on_their_map():
    game = Game(map=land(hexes={"0504": MERE}))
    first = game.do("move", direction="n")["player"]["summary"]
    assert "0504. Reeds stand taller than a rider. In sight: Jetty." in first
    game.move("s")
    assert "Reeds" not in game.do("move", direction="n")["player"]["summary"]
    assert game.chart["hexes"]["0504"]["description"] == MERE["description"]


def test_a_description_is_read_at_the_start_and_again_once_it_has_been_rewritten():
    game = Game(map=land(hexes={"0505": MERE}))
    assert "Reeds" in game.get("/player/events")["events"][0]["summary"]
    game.move("n")
    game.do("hexes/0505", False, "PATCH", description='A sign says "Burnt."')
    assert 'A sign says "Burnt." In sight' in game.do("move", direction="s")["player"]["summary"]


def test_no_description_is_dropped_from_a_path_or_a_journey():
    hexes = {id: {"terrain": "meadow", "description": f"Words of {id}."} for id in ("0504", "0503")}
    for command, body in ("move", {"path": ["0504", "0503"]}), ("travel", {"goal": "5.-9"}):
        summary = Game(map=land(hexes=hexes)).do(command, **body)["player"]["summary"]
        assert "Words of 0504." in summary and "Words of 0503." in summary


def test_nor_from_the_start_of_a_journey_that_has_too_much_to_tell():
    hexes = {f"5.{-n}": {"terrain": "meadow", "name": "A ford"} for n in range(1, 41)}
    game = Game(map=land(hexes=hexes | {"0504": MERE}))
    report = game.do("travel", False, goal="5.-40", guided_by="guide", stop_for=[])
    assert all(it in report["player"]["summary"] for it in ("Reeds", "earlier events"))


def test_a_party_that_is_put_in_a_hex_is_read_its_description_once():
    game = Game(map=land(hexes={"0909": MERE}))
    told = [game.do("adjust", reason="A gate", position=id) for id in ("0909", "0505", "0909")]
    assert ["Reeds" in it["player"]["summary"] for it in told] == [True, False, False]


def test_to_reveal_a_hex_neither_gives_its_description_nor_rubs_it_out():
    game = Game(map=land(hexes={"0504": MERE}))
    game.do("reveal", hex="0504")
    assert "Reeds" not in str(game.chart)
    assert "Reeds" in game.do("move", direction="n")["player"]["summary"]
    game.do("reveal", hex="0504")
    assert "Reeds" in str(game.chart)


def test_a_lost_party_is_read_the_true_hexs_description_which_moves_when_its_map_is_corrected():
    game = Game(map=land(hexes={"0404": MERE}))
    game.move("n", VEER_LEFT)
    assert game.chart["hexes"]["0504"]["description"] == MERE["description"]
    game.do("adjust", reason="The sun comes out", lost=False)
    assert [id for id, it in game.chart["hexes"].items() if "description" in it] == ["0404"]


def test_the_referees_reply_to_a_step_has_the_key_and_that_to_a_search_what_it_found():
    game = Game(map=land(hexes={"0504": MERE}))
    step, search = game.do("move", direction="n"), game.do("search")
    (moved,) = events(step, "moved")
    assert (moved["notes"], moved["data"]) == (MERE["notes"], MERE["data"])
    assert moved["feature_details"] == [
        {"name": "Jetty", "description": "Rotten.", "hidden": False, "found": True},
        {"name": "Cache", "description": "Forty gold.", "hidden": True, "found": False},
    ]
    assert [it["description"] for it in events(search, "searched")[0]["feature_details"]] == [
        "Forty gold."
    ]
    told = json.dumps([step["player"], search["player"], game.chart])
    assert not any(it in told for it in ("eels", "Rotten", "gold", "my-plugin"))


def test_a_long_journey_gives_the_key_of_its_last_steps_only():
    notes = "x" * limits.TEXT_LENGTH
    hexes = {f"5.{-n}": {"terrain": "meadow", "notes": notes} for n in range(1, 61)}
    report = Game(map=land(hexes=hexes)).do(
        "travel", False, goal="5.-60", guided_by="guide", stop_for=[]
    )
    keyed = [it["hex"] for it in events(report, "moved") if "notes" in it]
    assert (len(keyed), keyed[-1]) == (limits.KEY_LENGTH // len(notes), "5.-60")


def test_in_a_settlement_every_unhidden_feature_is_in_sight_from_the_road():
    town = MERE | {"settlement": True}
    game = Game(map=land(hexes={"0504": MERE, "0503": town}, routes=[northward()]))
    steps = events(game.do("move", path=["0504", "0503"]), "entered", "player")
    assert [it["features"] for it in steps] == [[], ["Jetty"]]


@pytest.mark.parametrize(
    "data", [0, False, "", [], {}, [1.0, 2**70, None], {"summary": "*a* @b", "é": "\0\u2028"}]
)
def test_data_is_kept_and_returned_as_it_is(api, data):
    party = Expedition(api, map=land(hexes={"0504": {"terrain": "bog", "data": 1}}))
    party.do("hexes/0504", False, method="PATCH", data=data)
    party.do("hexes/0504", False, method="PATCH", name="Mire")
    copy = Expedition(api, api.post("/sessions/import", json=party.get("/export")).json())
    kept = [
        copy.get("/hexes/0504")["data"],
        copy.get("/map?markup=discord")["hexes"]["0504"]["data"],
        events(copy.do("move?markup=discord", direction="n"), "moved")[0]["data"],
    ]
    assert list(map(json.dumps, kept)) == [json.dumps(data)] * 3


def test_an_edit_of_data_to_a_value_that_python_thinks_equal_is_kept():
    game = Game(map=land(hexes={"0504": {"terrain": "bog"}}))
    for data in 1, True, None:
        game.do("hexes/0504", False, "PATCH", data=data)
        assert game.get("/hexes/0504")["data"] is data


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ("é" * 2047, "é" * 2047 + "e"),
        (nested(limits.HEX_DATA_DEPTH), nested(limits.HEX_DATA_DEPTH + 1)),
        (1e308, float("inf")),
    ],
    ids=["size", "depth", "number"],
)
def test_data_past_its_limits_is_refused(most, too_much):
    game = Game()
    game.do("hexes/0504", False, "PUT", data=most)
    refusal = game.refusal("hexes/0504", False, method="PUT", data=too_much)
    assert refusal.faults[0][0] == "/data"
