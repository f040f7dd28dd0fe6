"""When the lost check is made, at what chance, and what a failure does that day."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import (
    CIRCLING,
    DH,
    DW,
    ENCOUNTER,
    LEFT_45,
    LEFT_90,
    MISHAP,
    RIGHT_45,
    RIGHT_90,
    SLOW,
    after,
    both,
    failing,
    house,
    land,
    left,
    northward,
    purposes,
    x_in,
)

THREE_NORTH = ["0504", "0503", "0502"]


def chances(party, dice=None, **order):
    report = party.do("move", dice, **(order if "path" in order else {"direction": "n"} | order))
    return [check["chance"] for check in events(report, "lost_checked")]


def walked(report):
    return [step["hex"] for step in events(report, "moved")]


@both
def test_there_is_at_most_one_check_a_day(ruleset):
    party = Game(ruleset=ruleset)
    assert [len(chances(party)) for _ in range(3)] == [1, 0, 0]
    party.do("end-day")
    assert len(chances(party)) == 1


@both
def test_a_day_on_a_road_has_no_check_until_the_party_leaves_it(ruleset):
    party = Game(ruleset=ruleset, map=land(routes=[northward()]))
    assert chances(party, failing(LEFT_45), path=["0504", "0503"], darkness=True) == []
    assert party.move("se", failing(LEFT_45))["lost"]


@both
def test_a_track_is_1_in_6_and_takes_modifiers(ruleset):
    party = Game(ruleset=ruleset, map=land("swamp", routes=[northward("track")]))
    assert chances(party, {"lost": [6]}, darkness=True) == [x_in(3, 6)]


@pytest.mark.parametrize(("ruleset", "chance"), [(DW, x_in(3, 6)), (DH, x_in(2, 10))])
def test_dolmenwood_rolls_for_the_hex_ahead_and_dungeon_hours_for_the_hex_left(ruleset, chance):
    party = Game(ruleset=ruleset, map=land("swamp", {"0505": "hills"}))
    assert chances(party) == [chance]


def test_dungeon_hours_rolls_for_the_hex_where_the_party_left_its_road():
    map = land(hexes={"0504": "forest"}, routes=[northward(hexes=1)])
    assert chances(Game(ruleset=DH, map=map), path=["0504", "0503"]) == [x_in(7, 10)]


@pytest.mark.parametrize(("ruleset", "chance"), [(DW, x_in(2, 6)), (DH, x_in(5, 10))])
def test_an_option_rolls_at_the_courses_average(ruleset, chance):
    map = land(hexes={"0503": "forest", "0502": "swamp"})
    party = Game(ruleset=house(ruleset, lost={"terrain": "average"}), map=map)
    assert chances(party, path=THREE_NORTH) == [chance]


@both
def test_the_days_weather_counts_once_however_it_is_stated(ruleset):
    party = Game(ruleset=ruleset)
    party.do("start-day", weather={"poor_visibility": True, "severe": True})
    assert chances(party, poor_visibility=True)[0]["x"] == 3


@both
def test_a_move_with_no_risk_leaves_the_check_for_later(ruleset):
    party = Game(ruleset=ruleset)
    assert chances(party, vantage=True) == []
    assert len(chances(party)) == 1


@both
@pytest.mark.parametrize("guide", ["guide", "river", "landmark"])
def test_the_check_comes_as_soon_as_the_party_leaves_its_guidance(ruleset, guide):
    party = Game(ruleset=ruleset)
    assert chances(party, guided_by=guide) == []
    assert len(chances(party)) == 1


@both
def test_a_landmark_guides_the_referees_order_only_when_declared(ruleset):
    map = land(hexes={"0504": {"terrain": "meadow", "landmark": True}})
    assert len(chances(Game(ruleset=ruleset, map=map))) == 1


@both
def test_the_partys_own_map_guides_it_only_into_hexes_that_it_has_mapped(ruleset):
    party = Game(ruleset=ruleset)
    party.move()
    party.do("end-day")
    assert chances(party, direction="s", guided_by="own_map") == []
    assert len(chances(party, direction="s", guided_by="own_map")) == 1


@both
@pytest.mark.parametrize(("face", "position"), [(3, "0504"), (4, "0404")])
def test_a_pathfinder_in_the_party_keeps_the_course_on_3_in_6(ruleset, face, position):
    sheet = {"members": [{"speed": 40}, {"speed": 40, "pathfinder": True}]}
    party = Game(ruleset=ruleset, party=sheet)
    assert party.move("n", failing(LEFT_45) | {"pathfinder": [face]})["position"] == position


@both
@pytest.mark.parametrize(
    ("consequence", "hexes"),
    [
        (LEFT_45, ["0404", "0304", "0203"]),
        (RIGHT_45, ["0604", "0704", "0803"]),
        (LEFT_90, ["0405", "0305", "0205"]),
        (RIGHT_90, ["0605", "0705", "0805"]),
    ],
)
def test_45_degrees_turns_one_face_and_90_turns_two_then_one(ruleset, consequence, hexes):
    report = Game(ruleset=ruleset).do("move", failing(consequence), path=THREE_NORTH)
    assert walked(report) == hexes
    assert (after(report)["believed_position"], after(report)["lost"]) == ("0502", True)


@both
@pytest.mark.parametrize(
    ("terrain", "faces", "hex"),
    [
        ("plain", [1], "0404"),
        ("mountains", [6, 6], "0605"),
        ("forest", [3], "0506"),
        ("marsh", [5], "0405"),
    ],
)
def test_adnd_directions_turn_each_step_by_whole_faces(ruleset, terrain, faces, hex):
    rules = house(ruleset, lost={"method": "directions"})
    party = Game(ruleset=rules, map=land(terrain))
    report = party.do("move", {"lost": [1], "lost_direction": faces}, direction="n")
    assert walked(report) == [hex]
    assert "lost_consequence" not in purposes(report)


@both
def test_slowed_keeps_the_course_and_doubles_entry_and_search_for_the_day(ruleset):
    party = Game(ruleset=ruleset)
    view = party.move("n", failing(SLOW))
    assert (view["position"], view["lost"], left(view)) == ("0504", False, 4)
    assert left(after(party.do("search"))) == 0
    party.do("end-day")
    assert left(party.move()) == 6


@both
def test_credit_paid_while_slowed_is_halved_overnight_rounded_down(ruleset):
    party = Game(ruleset=ruleset, party=walkers(25), map=land("swamp"))
    assert party.move("n", failing(SLOW))["progress"]["paid"] == 5
    assert after(party.do("end-day"))["progress"]["paid"] == 2
    assert left(party.move()) == 3


@both
def test_credit_from_an_ordinary_day_is_not_halved_with_it(ruleset):
    party = Game(ruleset=ruleset, party=walkers(10), map=land("swamp"))
    party.move()
    party.do("end-day")
    party.move("n", failing(SLOW))
    assert after(party.do("end-day"))["progress"]["paid"] == 3


@both
def test_a_search_begun_while_slowed_is_halved_overnight_too(ruleset):
    party = Game(ruleset=ruleset, party=walkers(35))
    party.move("n", failing(SLOW))
    assert after(party.do("search"))["search_paid"] == 3
    assert after(party.do("end-day"))["search_paid"] == 1


@both
def test_circles_spend_points_at_the_rate_of_the_hex_that_the_party_stays_in(ruleset):
    party = Game(ruleset=ruleset, map=land(hexes={"0505": "forest"}))
    view = after(party.do("move", failing(CIRCLING), path=["0504", "0503"]))
    assert (view["position"], view["believed_position"]) == ("0505", "0503")
    assert (view["lost"], left(view)) == (True, 2)


@both
@pytest.mark.parametrize(
    ("consequence", "event", "stop"),
    [(ENCOUNTER, "encountered", "encounter"), (MISHAP, "mishap_suffered", "mishap")],
)
def test_a_mishap_or_encounter_keeps_the_course_at_no_cost(ruleset, consequence, event, stop):
    party = Game(ruleset=ruleset, secrecy="open")
    report = party.do("move", failing(consequence), path=THREE_NORTH)
    view = after(report)
    assert (view["position"], view["lost"], left(view)) == ("0504", False, 6)
    assert (len(events(report, event)), report["referee"]["stopped_by"]) == (1, stop)


@pytest.mark.parametrize(("ruleset", "cost"), [(DW, 2), (DH, 3)])
def test_a_party_that_veers_off_a_track_is_in_the_wild_but_pays_for_the_track(ruleset, cost):
    routes = [northward("track"), {"kind": "road", "hexes": ["0505", "0404"]}]
    party = Game(ruleset=ruleset, map=land("swamp", routes=routes))
    (step,) = events(party.do("move", failing(LEFT_45), direction="n"), "moved")
    assert (step["hex"], step["route"], step["cost"]) == ("0404", "wild", cost)
    assert step["false_trail"]


@both
@pytest.mark.parametrize(
    "map", [land(hexes={"0404": "water"}), land(None, {"0505": "meadow", "0504": "meadow"})]
)
def test_a_veer_into_barred_terrain_or_off_the_map_goes_as_ordered(ruleset, map):
    party = Game(ruleset=ruleset, map=map)
    report = party.do("move", failing(LEFT_45), direction="n")
    view = after(report)
    assert (view["position"], view["lost"], left(view)) == ("0504", False, 6)
    assert [event["type"] for event in report["player"]["events"]] == ["day_started", "entered"]


@both
def test_a_party_with_no_map_can_get_lost_and_the_hex_is_flagged_as_assumed(ruleset):
    party = Game(ruleset=ruleset, map=None)
    view = party.move("n", failing(LEFT_45), terrain="forest")
    assert (view["position"], left(view)) == ("0404", 5)
    really, ordered = party.get("/hexes/0404"), party.get("/hexes/0504")
    assert (really["terrain"], really["assumed"], ordered["assumed"]) == ("forest", True, False)
