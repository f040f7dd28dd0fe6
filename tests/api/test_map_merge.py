"""A key is laid on a map before there is a session, and the caller settles the conflicts."""

import pytest

from hexmarch import limits
from tests.support.laying import ALTAR, CHAPEL, INN, LAID, TOWN, has, hidden
from tests.support.parties import Expedition


def merge(api, old, given, **more):
    body = {"map": {"hexes": {"0909": old}}, "hexes": {"0909": given}} | more
    return api.post("/maps/merge", json=body).json()


@pytest.mark.parametrize("case", LAID)
def test_a_merge_before_play_hides_what_either_side_hides(api, case):
    old, given, wanted = LAID[case]
    hex = merge(api, old, given)["map"]["hexes"]["0909"]
    assert hex == {"terrain": None} | wanted


@pytest.mark.parametrize("case", LAID)
def test_laying_a_key_a_second_time_changes_nothing(api, case):
    _, given, wanted = LAID[case]
    reply = merge(api, wanted, given)
    assert reply["changes"] == {}
    assert "notes" not in [it["kind"] for it in reply["conflicts"]]


@pytest.mark.parametrize(
    ("kind", "names", "old", "given", "taken"),
    [
        ("terrain", [], {"terrain": "bog"}, {"terrain": "hills"}, {"terrain": "hills"}),
        ("notes", [], {"notes": "Rats"}, {"notes": "Owls"}, {"notes": "Owls"}),
        ("features", ["Inn"], has(INN), has(INN | {"description": "Ash."}), None),
        ("removal", ["Altar"], has(INN, ALTAR), has(INN), has(INN)),
        ("showing", ["Altar"], has(hidden(ALTAR)), has(ALTAR), has(ALTAR)),
        (
            "hiding",
            ["Cult Town"],
            TOWN,
            has(hidden({"name": "Cult Town"})),
            has(hidden({"name": "Cult Town"}), name=None, settlement=None),
        ),
    ],
)
def test_the_key_wins_a_conflict_unless_its_kind_is_declined(api, kind, names, old, given, taken):
    declined = merge(api, old, given, decline=[kind])
    assert declined["conflicts"] == [{"kind": kind, "hex": "0909", "names": names}]
    assert declined["changes"] == {}
    assert merge(api, old, given, decline=[])["changes"] == {"0909": taken or given}


KEEP = {"name": "Rook Keep"}


@pytest.mark.parametrize(
    ("decline", "old", "given", "wanted"),
    [
        ("hiding", KEEP, has(hidden(KEEP), name="Wood"), has(KEEP, name="Wood")),
        ("name", has(hidden(KEEP), name="Wood"), KEEP, has(KEEP, name="Wood")),
        ("removal", has(hidden(KEEP)), KEEP, KEEP),
        (
            "notes",
            TOWN | {"notes": "Rats"},
            has(hidden(ALTAR), notes="Name: Cult Town\n\nOwls"),
            has(hidden(ALTAR), notes="Rats\n\nName: Cult Town"),
        ),
    ],
)
def test_declining_a_conflict_loses_no_name(api, decline, old, given, wanted):
    hex = merge(api, old, given, decline=[decline])["map"]["hexes"]["0909"]
    assert hex == {"terrain": None} | wanted


def test_the_longest_notes_leave_room_for_a_hidden_name(api):
    old = has(hidden(ALTAR), notes="Name: Cult Town")
    notes = merge(api, old, {"notes": "x" * limits.TEXT_LENGTH})["changes"]["0909"]["notes"]
    assert (len(notes), notes[-18:]) == (limits.TEXT_LENGTH, "x\n\nName: Cult Town")


@pytest.mark.parametrize("terrain", ["bog", "hills"])
def test_the_referees_terrain_does_not_become_a_guess(api, terrain):
    given = {"terrain": terrain, "assumed": True}
    assert merge(api, {"terrain": "hills"}, given, decline=["terrain"])["changes"] == {}


def test_what_the_map_lacks_or_only_guessed_is_no_conflict(api):
    old = has(CHAPEL, terrain="bog", assumed=True)
    reply = merge(api, old, {"terrain": "hills", "name": "Tor"}, decline=["terrain", "name"])
    assert reply["conflicts"] == []
    assert reply["changes"] == {"0909": {"terrain": "hills", "name": "Tor", "assumed": None}}


def test_a_hex_that_the_map_lacks_is_added_unless_that_is_declined(api):
    assert merge(api, {}, {}, hexes={"0101": {}})["changes"] == {"0101": {}}
    assert merge(api, {}, {}, hexes={"0101": TOWN}, decline=["new_hexes"])["changes"] == {}


def test_a_hex_keeps_the_default_terrain_when_a_key_names_it(api):
    reply = merge(api, {}, TOWN, map={"default_terrain": "bog"})
    assert (reply["conflicts"], reply["changes"]) == ([], {"0909": TOWN | {"terrain": "bog"}})


def test_a_session_starts_on_a_map_file_with_a_key_laid_on_it(api):
    drawn = '0505 forest\n0506 hill secret tower "Rook Keep"\n0505-0506 road'
    map = api.post("/maps/import", content=drawn).json()["map"]
    key = api.post("/maps/import", content="Hex,Name\n0505,Ashby\n0506,Rook Keep").json()["key"]
    merged = api.post("/maps/merge", json={"map": map, "hexes": key["hexes"]}).json()["map"]
    assert (merged["hexes"]["0505"]["name"], merged["routes"]) == ("Ashby", map["routes"])
    assert "Rook" not in str(Expedition(api, map=merged).do("move", direction="s")["player"])


def test_an_unknown_kind_of_conflict_is_refused(api):
    (fault,) = merge(api, {}, {}, decline=["terain"])["errors"]
    assert fault["pointer"] == "/decline/0"
    assert "terrain" in fault["detail"]
