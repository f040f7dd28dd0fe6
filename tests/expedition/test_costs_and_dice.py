"""What steps cost, and which dice are rolled for what."""

import pytest

from hexmarch.errors import Refusal
from hexmarch.expedition.planning.forecast import ForecastRequest
from hexmarch.expedition.planning.itinerary import Plan, plan_route
from tests.support.core import Game, ask, forecast
from tests.support.parties import events, walkers
from tests.support.rules import (
    DH,
    SLOW,
    after,
    failing,
    house,
    land,
    left,
    northward,
    purposes,
)


def way(start="0505", safest=False, **setup):
    goal = setup.pop("goal")
    party = setup.pop("game", None) or Game(start=start, **setup)
    return plan_route(party.world, party.state, Plan(goal=goal, safest=safest))


def test_safest_can_choose_a_dear_track():
    map = land("open_forest", routes=[northward("track")])
    party = Game(ruleset=DH, map=map)
    report = party.do("travel", {"lost": [6]}, goal="0503", safest=True)
    assert [(it["route"], it["cost"]) for it in events(report, "moved")] == [("track", 3)] * 2
    assert way(ruleset=DH, map=map, goal="0503", safest=True).travel_points == 6


def test_twelve_miles_of_road_cost_4_however_many_hexes_they_cross():
    map = land("swamp", routes=[northward(hexes=3, miles=[4, 4, 4])])
    assert left(after(Game(map=map).do("move", path=["0504", "0503", "0502"]))) == 4
    assert way(map=map, goal="0502").travel_points == 4


def test_a_fraction_is_lost_on_leaving_the_route():
    routes = [
        northward(hexes=1, miles=[1]),
        {"kind": "road", "hexes": ["0503", "0502"], "miles": [1]},
    ]
    report = Game(map=land(routes=routes)).do("move", path=["0504", "0503", "0502"])
    assert [it["cost"] for it in events(report, "moved")] == [1, 2, 1]


def test_what_is_owed_doubles_when_the_party_is_slowed_and_what_is_paid_stays_paid():
    party = Game(party=walkers(15), map=land("swamp"))
    party.move()
    party.do("end-day")
    assert events(party.do("move", failing(SLOW), direction="n"), "moved")[0]["cost"] == 2


def test_a_boat_that_has_landed_goes_on_only_by_the_water_that_it_landed_from():
    map = land("mountains", dict.fromkeys(["0505", "0604", "0503"], "water"))
    party = Game(party=walkers(vehicle="canoe"), map=map)
    with pytest.raises(Refusal, match="no way"):
        way(game=party, goal="0503")
    party.move("n")
    assert "the water that it landed from" in party.refusal("move", direction="n").detail
    assert party.refused("travel", goal="0503") == "no_route"
    assert party.move("se")["position"] == "0604"


def test_pushing_needs_a_mount_for_every_rider():
    six = {"members": [{"speed": 30}] * 6, "mounts": [{"kind": "light_horse"}]}
    assert Game(ruleset=DH, party=six).refused("start-day", pace="hurried") == "cannot_push"


def test_a_rider_who_joins_without_a_mount_ends_the_gallop():
    party = Game(ruleset=DH, party=walkers(mount="light_horse"))
    party.do("start-day", {"mount_save": [20]}, pace="hurried")
    assert left(after(party.do("party", method="PATCH", join=[{"speed": 40}]))) == 8


def test_a_pushed_day_cannot_be_made_a_forced_march_later():
    party = Game(ruleset=DH, party=walkers(mount="light_horse"))
    party.do("start-day", {"mount_save": [20]}, pace="hurried")
    assert party.refused("forced-march") == "cannot_push"
    assert not party.get("/options")["can_force_march"]
    assert not after(party.do("travel", goal="0504", forced_march=True))["forced_march"]


@pytest.mark.parametrize(
    ("command", "order"), [("forage", {"activity": "hunt"}), ("roll", {"table": "Rumours"})]
)
def test_a_hunt_or_the_referees_roll_shifts_no_encounter(command, order):
    rumours = {"name": "Rumours", "use": "nested", "rows": [{"text": "[[1d6]] lies"}]}
    hunters, others = Game(tables=[rumours]), Game(tables=[rumours])
    assert "table" in purposes(hunters.do(command, {"forage": [6]}, **order))
    met = [
        events(it.do("end-day", {"encounter": [1]}), "encountered")[0] for it in (hunters, others)
    ]
    assert met[0]["encounter"] == met[1]["encounter"]


def test_game_makes_no_reaction_roll_and_players_are_told_that_it_is_their_quarry():
    report = Game().do(
        "forage", {"forage": [6], "table": [4, 4, 4], "distance": [2]}, activity="hunt"
    )
    assert "reaction" not in purposes(report)
    assert report["referee"]["summary"].endswith(
        "unseen, 60 feet off: 8 rabbits, far from their holes."
    )
    assert report["player"]["summary"].endswith("The hunters come upon their quarry.")


@pytest.mark.parametrize(
    ("kind", "rolled"),
    [("creature", True), ("people", True), (None, True), ("event", False), ("hazard", False)],
)
@pytest.mark.parametrize("nested", [False, True])
def test_only_creatures_and_people_roll_surprise_distance_and_reaction(kind, rolled, nested):
    tables = [{"name": "Inner", "rows": [{"text": "It", "kind": kind}]}]
    tables += [{"name": "Outer", "rows": [{"table": "Inner"}]}] * nested
    reply = ask("encounter", terrain="bog", force=True, tables=tables)
    assert ({"surprise_party", "distance", "reaction"} <= set(purposes(reply))) == rolled
    assert (reply["encounters"][0]["reaction"] is not None) == rolled


def test_a_row_of_kind_nothing_stops_nothing_and_tells_players_nothing():
    tables = [{"name": "Quiet", "rows": [{"text": "Only the wind", "kind": "nothing"}]}]
    party = Game(tables=tables)
    report = party.do("rest", {"encounter": [1] * 4}, days=2)
    assert (after(report)["day"], len(events(report, "nothing_met"))) == (3, 4)
    assert events(report, "encounter", "player") == []
    assert not ask("encounter", terrain="bog", force=True, tables=tables)["encounter"]
    asked = ForecastRequest(goal="0520", trials=20)
    assert forecast(party.world, party.state, asked, "seed").encounters.mean == 0


def test_renumbering_the_day_passes_no_time_and_nor_does_taking_that_back():
    party = Game()
    reports = party.do("adjust", reason="New year", day=40), party.do("undo")
    assert [it[side]["elapsed_seconds"] for it in reports for side in ("referee", "player")] == [
        0
    ] * 4


def test_routes_and_forecasts_count_no_rations_for_nights_in_settlements_if_none_are_eaten():
    towns = {id: {"terrain": "meadow", "settlement": True} for id in ("0504", "0502")}
    rules = house(foraging={"rations_in_settlements": False})
    party = Game(ruleset=rules, party=walkers(10), map=land(hexes=towns, routes=[northward()]))
    assert (way(game=party, goal="0502").days, way(game=party, goal="0502").rations) == (3, 1)
    assert (
        forecast(party.world, party.state, ForecastRequest(goal="0502", trials=5), "s").rations.p90
        == 1
    )


def test_routes_and_travel_use_a_hex_that_the_referee_has_opened():
    party = Game(map=land(None, {"0505": "meadow", "0504": "water", "0503": "meadow"}))
    party.do("adjust", reason="A ferry", allow_hex="0504")
    assert way(game=party, goal="0503").path == ["0505", "0504", "0503"]
    assert party.do("travel", goal="0503")["referee"]["arrived"]


def test_whatever_is_met_by_day_has_a_time_that_the_ruleset_has():
    days = ask("encounter/schedule", {"encounter": [1]}, ruleset=DH, terrain="bog", days=1)
    hunt = Game(ruleset=DH).do("forage", {"forage": [6]}, activity="hunt")
    assert days["schedule"][0]["encounter"]["time"] == "noon"
    assert events(hunt, "encountered")[0]["encounter"]["time"] == "noon"


def test_a_first_hex_that_the_map_lists_as_unknown_needs_its_terrain():
    map = land(None, {"0505": {"name": "Somewhere"}})
    with pytest.raises(Refusal) as refused:
        Game(map=map)
    assert refused.value.code == "terrain_needed"
    assert Game(map=map, terrain="bog").get("/hexes/0505")["terrain"] == "bog"


def test_points_spent_on_something_else_bring_the_days_check_and_make_it_no_rest():
    party = Game()
    report = party.do("spend", travel_points=4, reason="Bury the carter")
    assert (left(after(report)), len(events(report, "encounter_checked"))) == (4, 1)
    assert "carter" in report["referee"]["summary"]
    assert "carter" not in str(report["player"])
    assert party.refused("spend", travel_points=5) == "no_points_left"
    assert not events(party.do("end-day"), "day_ended")[0]["rested"]


@pytest.mark.parametrize("bank", ["meadow", "forest"])
def test_a_boat_goes_back_up_the_river_that_it_came_down_into_a_lake(bank):
    lake = {id: {"terrain": "water"} for id in ("0505", "0506")}
    river = {"kind": "river", "hexes": ["0502", "0503", "0504"]}
    land = {"default_terrain": bank, "hexes": lake, "routes": [river]}
    party = Game(map=land, start="0502", party=walkers(vehicle="canoe"))
    for goal in "0506", "0502":
        assert party.do("travel", goal=goal)["referee"]["session"]["position"] == goal
