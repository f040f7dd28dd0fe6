"""B/X: miles a day, and d6 checks."""

from functools import partial

import pytest

from tests.support import core
from tests.support.games import BX
from tests.support.parties import events, walkers
from tests.support.rules import after, band, land, left, northward, one_row, purposes, x_in

ask, Game = partial(core.ask, ruleset=BX), partial(core.Game, ruleset=BX)
# Miles a day of 24, and the chances in 6 of getting lost and of an encounter.
TERRAINS = [
    *[(it, 24, 1, 1) for it in ("plain", "farmland", "coast", "scrub", "meadow")],
    *[(it, 16, 2, 2) for it in ("forest", "hills", "snow", "deep_snow", "rough", "heavy_forest")],
    ("desert", 16, 3, 2),
    ("mountains", 12, 2, 3),
    *[(it, 12, 3, 3) for it in ("jungle", "marsh", "swamp")],
]


@pytest.mark.parametrize(("feet", "miles"), [(120, 24), (90, 18), (60, 12), (30, 6)])
def test_miles_a_day_are_the_rate_in_feet_over_five(feet, miles):
    answer = ask("travel-points", movement_feet=feet)
    assert (answer["travel_points"], answer["unit"]) == (miles, {"name": "mile", "points": 1})
    assert answer["summary"] == f"The party has {miles} miles today."


def test_the_slowest_member_sets_the_rate_and_loads_slow_as_in_dolmenwood():
    assert left(after(Game(party=band({}, {"speed": 30})).do("start-day"))) == 18
    assert left(after(Game(party=band({}, {"load": 700})).do("start-day"))) == 12


@pytest.mark.parametrize(("terrain", "miles", "lost", "encounter"), TERRAINS)
def test_each_terrain_has_its_miles_and_its_chances(terrain, miles, lost, encounter):
    assert ask("hex-cost", terrain=terrain)["cost"] * miles == 24 * 6
    assert ask("lost-check/odds", terrain=terrain)["chance"] == x_in(lost, 6)
    for face in lost, lost + 1:
        assert ask("lost-check", {"lost": [face]}, terrain=terrain)["lost"] == (face == lost)
    for face, route in (encounter, "wild"), (encounter + 1, "wild"), (encounter, "road"):
        (check,) = ask("encounter", {"encounter": [face]}, terrain=terrain, route=route)["checks"]
        assert check["encounter"] == (face == encounter)


def test_three_days_of_forest_are_eight_hexes():
    game = Game(map=land("forest"), start="0520")
    assert after(game.do("travel", goal="0501", max_days=3))["position"] == "0512"


@pytest.mark.parametrize("route", ["road", "path"])
def test_a_road_makes_36_miles_in_any_terrain(route):
    road = {"kind": route, "hexes": [f"05{row:02}" for row in range(9, 0, -1)]}
    game = Game(map=land("mountains", routes=[road]), start="0509")
    report = game.do("travel", goal="0501", max_days=1)
    assert (after(report)["position"], "lost" in purposes(report)) == ("0503", False)


def test_a_track_costs_what_its_terrain_does():
    assert left(Game(map=land("marsh", routes=[northward("track")])).move()) == 12


@pytest.mark.parametrize(
    "how",
    [{"route": it} for it in ("road", "path", "track", "river")]
    + [{"guided_by": it} for it in ("guide", "river", "landmark")],
)
def test_there_is_no_lost_check_on_a_route_or_with_guidance(how):
    assert ask("lost-check", terrain="jungle", **how)["chance"] is None


@pytest.mark.parametrize(("face", "hex"), [(1, "0303"), (3, "0303"), (4, "0703"), (6, "0703")])
def test_a_lost_party_veers_60_degrees_for_the_day(face, hex):
    game = Game(start="0504")
    report = game.do("move", {"lost": [1], "lost_direction": [face]}, path=["0503", "0502"])
    assert (after(report)["position"], after(report)["believed_position"]) == (hex, "0502")
    assert purposes(report).count("lost") == 1


def test_a_forced_march_adds_half_and_needs_a_days_rest():
    game = Game()
    assert left(after(game.do("start-day", forced_march=True))) == 36
    game.move()
    game.do("end-day")
    assert (game.get("/options")["rest_due"], game.view["party"]["exhaustion"]) == (True, 1)
    game.do("rest")
    assert (game.get("/options")["rest_due"], game.view["party"]["exhaustion"]) == (False, 0)


def test_one_day_in_seven_is_for_rest():
    assert ask("exhaustion", days=["travel"] * 7)["levels"] == [0] * 6 + [1]


def test_there_is_one_encounter_check_a_day_and_none_at_night():
    checks = events(Game().do("travel", goal="0599", max_days=3), "encounter_checked")
    assert [(it["day"], it["time"]) for it in checks] == [(1, "day"), (2, "day"), (3, "day")]


def test_a_night_in_a_settlement_has_no_check_either():
    town = land(hexes={"0505": {"terrain": "plain", "settlement": True}})
    game = Game(map=town, tables=[one_row("A pedlar", when={"settlement": True})])
    assert [it["time"] for it in events(game.do("end-day"), "encounter_checked")] == ["day"]


@pytest.mark.parametrize(
    ("party", "foes", "faces", "yards"),
    [(3, 3, [1, 2, 3, 6], 120), (2, 3, [3], 30), (3, 2, [4], 40), (1, 1, [1], 10)],
)
def test_distance_is_4d6_tens_of_yards_or_1d4_if_either_is_surprised(party, foes, faces, yards):
    dice = {"surprise_party": [party], "surprise_foes": [foes], "distance": faces}
    answer = ask(
        "encounter", dice | {"reaction": [6, 6]}, terrain="plain", force=True, table=one_row("Orcs")
    )
    (met,) = answer["encounters"]
    assert met["distance"] == {"value": yards, "unit": "yards", "feet": 3 * yards}
    assert met["surprise"] == {"party": party <= 2, "foes": foes <= 2}
    assert (met["reaction"]["attitude"], answer["unused_rolls"]) == ("friendly", {})


@pytest.mark.parametrize(("face", "rations"), [(1, 15), (2, 10)])
def test_foraging_on_the_march_is_1_in_6_for_1d6_rations(face, rations):
    game = Game(party=walkers(rations=10))
    game.move()
    report = game.do("forage", {"forage": [face], "forage_yield": [5]})
    assert (after(report)["party"]["rations"], left(after(report))) == (rations, 18)
    assert {it["dice"] for it in report["referee"]["rolls"]} == {"1d6"}


@pytest.mark.parametrize("face", [1, 2])
def test_hunting_takes_the_day_and_is_1_in_6(face):
    game = Game(tables=[one_row("A stag", use="game")])
    report = game.do("forage", {"forage": [face]}, activity="hunt")
    assert (len(events(report, "encountered")), left(after(report))) == (face == 1, 0)
    game.do("end-day")
    game.move()
    assert game.refused("forage", activity="hunt") == "already_travelled"


@pytest.mark.parametrize(
    ("field", "kind", "miles"),
    [
        ("mount", "riding_horse", 48),
        ("mount", "war_horse", 24),
        ("mount", "mule", 24),
        ("mount", "draft_horse", 18),
        ("vehicle", "cart", 12),
        ("vehicle", "wagon", 12),
        ("vehicle", "raft", 12),
        ("vehicle", "canoe", 18),
        ("vehicle", "river_boat", 36),
    ],
)
def test_each_mount_and_vehicle_has_its_miles_a_day(field, kind, miles):
    assert ask("travel-points", **{field: kind})["travel_points"] == miles
    assert left(after(Game(party=walkers(10, **{field: kind})).do("start-day"))) == miles


def test_the_slowest_mount_sets_the_rate():
    party = band({}, {}, mounts=[{"kind": "riding_horse"}, {"kind": "draft_horse"}])
    assert left(after(Game(party=party).do("start-day"))) == 18
