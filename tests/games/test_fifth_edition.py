"""Fifth Edition: paces, skill checks, and exhaustion."""

from functools import partial

import pytest

from tests.support import core
from tests.support.games import FIFTH, HIDDEN_CAVE
from tests.support.parties import events, walkers
from tests.support.rules import after, band, each, land, left, northward, one_row, purposes

ask, Game = partial(core.ask, ruleset=FIFTH), partial(core.Game, ruleset=FIFTH)
MILES = {"fast": 30, "normal": 24, "slow": 18}
# The fastest pace, the DCs to navigate, forage and search, and the dice for distance.
TERRAINS = [
    *[(it, "fast", 5, 15, 15, "6d6") for it in ("plain", "farmland", "scrub")],
    ("coast", "normal", 5, 10, 15, "2d10"),
    *[(it, "normal", 10, 15, 15, "2d10") for it in ("hills", "rough")],
    *[(it, "normal", 10, 20, 10, "6d6") for it in ("desert", "snow", "deep_snow")],
    *[(it, "normal", 15, 10, 15, "2d8") for it in ("forest", "jungle")],
    ("marsh", "slow", 15, 10, 20, "2d8"),
    ("mountains", "slow", 15, 20, 20, "4d10"),
]
WATER = ("water", None, 10, 15, 15, "6d6")


def minutes_for_a_hex(pace):
    return 8 * 60 * 6 // MILES[pace]


def forced(game, hours, saves):
    """March for this many hours of a forced march."""
    game.do("start-day", forced_march=True)
    return game.do("spend", {"march_save": saves}, travel_points=round(60 * hours))


@pytest.mark.parametrize("pace", [None, *MILES])
def test_a_day_is_eight_hours_at_30_24_or_18_miles(pace):
    answer = ask("travel-points", pace=pace)
    assert answer["travel_points"] == 8 * answer["unit"]["points"]
    assert (answer["pace"], answer["miles"]) == (pace or "normal", MILES[pace or "normal"])
    view = after(Game(start="0520").do("travel", goal="0501", max_days=1, pace=pace))
    assert view["position"] == f"05{20 - MILES[pace or 'normal'] // 6}"


@pytest.mark.parametrize("party", [walkers(20), walkers(60), walkers(30, mount="riding_horse")])
def test_speed_and_mounts_do_not_change_the_pace(party):
    assert left(Game(party=party).move(pace="fast")) == 480 - minutes_for_a_hex("fast")


@pytest.mark.parametrize("rate", ["speed", "movement_feet"])
@pytest.mark.parametrize(("feet", "pace"), [(15, "slow"), (16, "fast")])
def test_a_member_of_speed_15_or_less_holds_the_party_to_slow(rate, feet, pace):
    party = {"members": [{"speed": 30}, {rate: feet}]}
    assert ask("travel-points", pace="fast", **party)["pace"] == pace
    assert left(Game(party=party).move(pace="fast")) == 480 - minutes_for_a_hex(pace)


@pytest.mark.parametrize(("terrain", "fastest"), [it[:2] for it in TERRAINS])
def test_the_party_keeps_the_slower_of_its_pace_and_the_terrains(terrain, fastest):
    on_a_road = {"slow": "normal"}.get(fastest, "fast")
    for pace in MILES:
        for route, best in ("wild", fastest), ("track", fastest), ("road", on_a_road):
            kept = min(pace, best, key=MILES.get)
            answer = ask("hex-cost", terrain=terrain, pace=pace, route=route)
            assert (answer["pace"], answer["cost"]) == (kept, minutes_for_a_hex(kept))
        assert answer["search_cost"] == minutes_for_a_hex(min(pace, fastest, key=MILES.get))


def test_a_pace_holds_for_the_rest_of_the_day_and_no_longer():
    game = Game()
    game.move(pace="fast")
    assert (game.move()["pace"], left(game.view)) == ("fast", 480 - 2 * 96)
    game.do("end-day")
    assert game.move()["pace"] == "normal"


def test_credit_toward_a_hex_keeps_its_share_when_the_pace_changes():
    game = Game()
    game.do("spend", travel_points=400, pace="slow")
    assert game.move()["progress"]["paid"] == 80
    game.do("end-day")
    assert left(game.move(pace="fast")) == 480 - 96 // 2


@pytest.mark.parametrize(("terrain", "_", "dc"), [it[:3] for it in (*TERRAINS, WATER)])
def test_navigation_passes_at_the_terrains_dc(terrain, _, dc):
    for face in dc - 2, dc - 3:
        answer = ask("lost-check", {"lost": [face, face]}, terrain=terrain, bonus=2)
        assert answer["lost"] == (face < dc - 2)


@pytest.mark.parametrize(("terrain", "dc"), [(it[0], it[3]) for it in (*TERRAINS, WATER)])
def test_foraging_passes_at_the_terrains_dc_for_1d6_rations_and_1d6_of_water(terrain, dc):
    party = band({"bonuses": {"survival": 1}}, {}, rations=1, supplies={"water": 1})
    for face, rations, water in (dc - 1, 7, 3), (dc - 2, 1, 1):
        dice = {"forage": [face, face], "forage_yield": [6, 2]}
        now = after(Game(map=land(terrain), party=party).do("forage", dice))["party"]
        assert (now["rations"], now["supplies"]) == (rations, {"water": water})


@pytest.mark.parametrize(("terrain", "dc"), [(it[0], it[4]) for it in (*TERRAINS, WATER)])
def test_a_search_is_a_perception_check_at_the_terrains_dc(terrain, dc):
    party = band({"bonuses": {"survival": 9}}, {"bonuses": {"perception": 3}})
    for face, found in (dc - 3, ["a cave"]), (dc - 4, []):
        game = Game(map=land(hexes={"0505": HIDDEN_CAVE | {"terrain": terrain}}), party=party)
        report = game.do("search", {"search": [face]}, pace="slow")
        assert events(report, "searched")[0]["features"] == found
        assert [it["type"] for it in report["player"]["events"]] == ["day_started", "searched"]


@pytest.mark.parametrize(("terrain", "dice"), [(it[0], it[5]) for it in (*TERRAINS, WATER)])
def test_distance_is_the_terrains_dice_in_tens_of_feet_with_no_surprise_or_reaction(terrain, dice):
    answer = ask("encounter", terrain=terrain, force=True, table=one_row("Orcs"), seed="a")
    (met,), (roll,) = (
        answer["encounters"],
        [it for it in answer["rolls"] if it["purpose"] != "table"],
    )
    assert (roll["dice"], met["distance"]["feet"]) == (dice, 10 * roll["total"])
    assert (met["surprise"], met["reaction"]) == (None, None)


def test_a_natural_1_or_20_is_nothing_special():
    assert not ask("lost-check", {"lost": [1]}, terrain="forest", bonus=14)["lost"]
    assert ask("lost-check", {"lost": [20]}, terrain="forest", bonus=-6)["lost"]


@pytest.mark.parametrize(
    ("terrain", "pace", "odds"),
    [
        ("plain", "normal", "1/5"),
        ("plain", "fast", "9/25"),
        ("plain", "slow", "1/25"),
        ("forest", "fast", "7/10"),
        ("marsh", "fast", "49/100"),
    ],
)
def test_survival_has_its_edge_by_the_pace_that_is_really_kept(terrain, pace, odds):
    assert ask("lost-check/odds", terrain=terrain, pace=pace)["lost"]["exact"] == odds


@pytest.mark.parametrize(("pace", "passes"), [("fast", False), ("slow", True)])
def test_a_session_keeps_the_lower_die_at_a_fast_pace_and_the_higher_at_a_slow(pace, passes):
    assert Game().move(dice={"lost": [20, 1]}, pace=pace)["lost"] != passes
    report = Game().do("forage", {"forage": [1, 20]}, pace=pace)
    assert events(report, "foraged")[0]["success"] == passes


@pytest.mark.parametrize(("navigator", "least"), [(None, 10), ("Ada", 14)])
def test_the_navigator_or_else_the_best_keeps_the_course(navigator, least):
    party = band({"bonuses": {"survival": 1}}, {"bonuses": {"survival": 5}}, navigator=navigator)
    for face in least, least - 1:
        view = Game(party=party, map=land("forest")).move(dice={"lost": [face]})
        assert view["lost"] == (face < least)


def test_an_ability_score_stands_in_for_a_bonus_that_is_not_given():
    assert not Game(party=band({"wisdom": 18})).move(dice={"lost": [1]})["lost"]
    assert Game(party=band({"wisdom": 17})).move(dice={"lost": [1]})["lost"]


@pytest.mark.parametrize(("face", "lost"), [(9, False), (8, True)])
def test_each_level_of_exhaustion_takes_2_off_a_check(face, lost):
    assert Game(party=band({"exhaustion": 2})).move(dice={"lost": [face]})["lost"] == lost


def test_navigation_is_once_a_day_off_the_road_for_the_hex_being_entered():
    game = Game(map=land(hexes={"0503": "forest"}, routes=[northward(hexes=1)]))
    report = game.do("move", {"lost": [14], "lost_direction": [3]}, path=["0504", "0503", "0502"])
    assert [it["hex"] for it in events(report, "moved")] == ["0504", "0403", "0303"]
    assert purposes(report).count("lost") == 1


def test_encounters_are_checked_by_day_and_by_night_at_18_or_more():
    game = Game(tables=[one_row("Orcs")])
    checks = events(game.do("end-day", {"encounter": [17, 18]}), "encounter_checked")
    assert [(it["time"], it["encounter"]) for it in checks] == [("day", False), ("night", True)]
    assert ask("encounter/odds", terrain="hills")["encounter"]["exact"] == "3/20"


def test_in_a_settlement_too_a_high_roll_meets_something():
    town = land(hexes={"0505": {"terrain": "plain", "settlement": True}})
    game = Game(map=town, tables=[one_row("A pedlar", when={"settlement": True})])
    checks = events(game.do("end-day", {"encounter": [1, 18]}), "encounter_checked")
    assert [(it["time"], it["encounter"]) for it in checks] == [("day", False), ("night", True)]


@pytest.mark.parametrize(("hours", "saves"), [(8, 0), (8.99, 0), (9, 1), (11.5, 3), (12, 4)])
def test_a_forced_march_has_a_save_after_each_of_up_to_four_full_hours(hours, saves):
    game = Game()
    report = forced(game, hours, [20] * 4)
    assert left(game.view) == round(60 * (12 - hours))
    assert (purposes(report) + purposes(game.do("end-day"))).count("march_save") == saves


def test_the_saves_are_at_dc_11_and_up_for_each_member_in_order():
    party = band({"bonuses": {"constitution_save": 2}}, {})
    assert each(
        after(forced(Game(party=party), 12, [9, 11, 10, 12, 11, 13, 12, 14])), "exhaustion"
    ) == [0, 0]
    # A level that is gained takes 2 off the saves that follow.
    assert each(
        after(forced(Game(party=party), 12, [8, 11, 12, 12, 12, 13, 16, 13])), "exhaustion"
    ) == [2, 1]


def test_a_march_that_is_forced_late_in_the_day_has_the_same_saves():
    game = Game()
    game.do("move", path=["0504", "0503", "0502", "0501"])
    assert left(after(game.do("forced-march"))) == 240
    tired = events(game.do("move", {"march_save": [11, 11]}, direction="n"), "tired")
    assert [(it["hour"], len(it["members"])) for it in tired] == [(9, 0), (10, 1)]


def test_the_stateless_call_rolls_the_same_saves():
    dice = {"march_save": [8, 12, 12, 16]}
    answer = ask("exhaustion", dice, days=["forced_march", "travel", "travel"], bonus=2)
    assert answer["levels"] == [2, 1, 0]


@pytest.mark.parametrize("rate", [{"speed": 30}, {}])
@pytest.mark.parametrize(("level", "pace"), [(2, "normal"), (3, "slow")])
def test_each_level_takes_5_off_a_speed_that_is_30_unless_it_is_given(rate, level, pace):
    assert Game(party={"members": [rate | {"exhaustion": level}]}).move()["pace"] == pace


def test_a_nights_rest_removes_one_level():
    game = Game(party=band({"exhaustion": 3}, {"exhaustion": 1}))
    game.move()
    assert each(after(game.do("end-day")), "exhaustion") == [2, 0]
    assert each(after(game.do("rest")), "exhaustion") == [1, 0]


def test_the_sixth_level_is_death_which_pauses_play_and_does_not_pass():
    game = Game(party=band({"exhaustion": 5}, {}))
    report = forced(game, 9, [1, 20])
    assert events(report, "tired", "player")[0]["members"][0]["died"]
    assert report["referee"]["stopped_by"] == "death"
    assert report["player"]["summary"].endswith(
        "Ada dies of exhaustion. The party can go no further today."
    )
    assert each(after(game.do("rest", days=2)), "exhaustion") == [6, 0]


@pytest.mark.parametrize(
    "change", [{"leave": ["Ada"]}, {"change": [{"id": "ada", "carried": True}]}]
)
def test_a_party_goes_on_once_its_dead_are_left_or_carried(change):
    game = Game(party=band({"exhaustion": 6}, {}))
    said = "Ada is dead, and must be carried or leave the party."
    assert game.refusal("travel", goal="0501").detail == said
    game.do("start-day")
    assert game.refusal("move", direction="n").detail == said
    game.do("party", **change)
    game.do("end-day")
    assert game.move()["position"] == "0504"


def test_a_member_whose_speed_is_gone_is_named_as_holding_the_party_up():
    game = Game(party=band({"exhaustion": 4}, {"speed": 20, "exhaustion": 4}))
    said = "Bo is too exhausted to move, and must rest or be carried."
    assert game.refusal("travel", goal="0501").detail == said


def test_the_dead_make_no_more_saves():
    answer = ask("exhaustion", {"march_save": [1] * 8}, days=["forced_march"] * 2)
    assert (answer["levels"], len(answer["rolls"])) == ([4, 6], 7)
    assert answer["unused_rolls"] == {"march_save": [1]}


def test_the_dead_neither_eat_nor_drink_nor_keep_the_course():
    dead, guide = {"exhaustion": 6, "carried": True}, {"bonuses": {"survival": 3}}
    game = Game(party=band(dead, guide, rations=5, supplies={"water": 5}, navigator="ada"))
    assert events(game.do("move", direction="n"), "lost_checked")[0]["check"]["bonus"] == 3
    party = after(game.do("end-day"))["party"]
    assert (party["rations"], party["supplies"], party["navigator"]) == (4, {"water": 4}, "ada")


def levels_each_morning(game, days):
    return [after(game.do("rest"))["party"]["exhaustion"] for _ in range(days)]


def test_a_day_with_no_water_adds_a_level_that_stays_until_the_member_has_drunk():
    game = Game(party=walkers(supplies={"water": 1}))
    assert levels_each_morning(game, 4) == [0, 1, 2, 3]
    game.do("party", add_supplies={"water": 9})
    assert levels_each_morning(game, 3) == [2, 1, 0]


def test_the_fifth_day_with_no_food_and_each_after_it_adds_a_level():
    game = Game(party=walkers(rations=0))
    assert levels_each_morning(game, 7) == [0, 0, 0, 0, 1, 2, 3]
    game.do("party", add_rations=9)
    assert levels_each_morning(game, 3) == [2, 1, 0]


def test_a_party_that_has_starved_to_a_halt_is_not_said_to_be_slowed_by_hunger():
    game = Game(party=band({"exhaustion": 6, "days_unfed": 2}))
    assert "hunger" not in game.do("start-day")["player"]["summary"]


@pytest.mark.parametrize(("boat", "mph"), [("rowing_boat", 1.5), ("keelboat", 1)])
def test_a_boat_makes_its_miles_an_hour_with_3_more_downstream(boat, mph):
    for way, speed in ({"terrain": "water"}, mph), ({"upstream": True}, mph), ({}, mph + 3):
        way = way if "terrain" in way else way | {"terrain": "marsh", "route": "river"}
        assert ask("hex-cost", vehicle=boat, **way)["cost"] == 60 * 6 / speed
    game = Game(party=walkers(vehicle=boat), map=land(routes=[northward("river")]))
    assert left(game.move(pace="slow")) == 480 - 60 * 6 / (mph + 3)
