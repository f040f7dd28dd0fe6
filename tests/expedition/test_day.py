"""The day, its points and its clock, and the exhaustion that days add up to."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import DH, DW, after, both, house, land, left, purposes

HOUR = 3600


@both
def test_a_day_goes_weather_points_lost_check_hexes_encounter_check_camp(ruleset):
    party = Game(ruleset=ruleset, map=land("hills"))
    march = party.do("move", path=["0504", "0503"])
    assert purposes(march) == ["weather", "lost", "encounter"]
    order = ["day_started", "lost_checked", "moved", "moved", "encounter_checked"]
    assert [event["type"] for event in march["referee"]["events"]] == order
    night = party.do("end-day")
    assert events(night, "day_ended")[0]["camped"]
    assert (after(night)["day"], after(night)["travel_points"]) == (2, None)


@both
@pytest.mark.parametrize("command", ["search", "forced-march", "end-day", "forage"])
def test_a_command_starts_the_day_if_need_be(ruleset, command):
    report = Game(ruleset=ruleset).do(command)
    assert [(e["day"], e["travel_points"]) for e in events(report, "day_started")] == [(1, 8)]


def test_a_day_starts_only_once():
    party = Game()
    party.do("start-day")
    assert party.refused("start-day", forced_march=True) == "day_already_started"


@both
@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        ({"members": [{"speed": 40}, {"movement_inches": 9}]}, 6),
        (walkers(20, mounted=True), 8),
        (walkers(20, vehicle="wagon"), 6),
        (walkers(20, pack_animals=2), 4),
        ({"members": [{"speed": 40}, {"speed": 25, "on_foot": True}], "mounted": True}, 5),
    ],
)
def test_the_slowest_walker_or_what_carries_them_sets_the_pace(ruleset, sheet, points):
    view = after(Game(ruleset=ruleset, party=sheet).do("start-day"))
    assert view["travel_points"] == {"total": points, "remaining": points}


@both
def test_weather_impedes_after_the_rounded_down_bonus_of_a_march(ruleset):
    party = Game(ruleset=ruleset, party=walkers(35))
    assert left(after(party.do("start-day", forced_march=True, weather={"impeded": True}))) == 8


@both
def test_weather_is_rolled_each_morning_by_season_unless_it_is_stated(ruleset):
    party = Game(ruleset=ruleset, season="winter")
    snowed = after(party.do("start-day", {"weather": [1, 1]}))
    assert (snowed["weather"]["impeded"], left(snowed)) == (True, 6)
    party.do("end-day")
    fair = party.do("start-day", weather={})
    assert "weather" not in purposes(fair)
    assert left(after(fair)) == 8


@both
def test_a_forced_march_declared_late_adds_the_bonus_once_and_refills_nothing(ruleset):
    party = Game(ruleset=ruleset)
    party.do("move", path=["0504", "0503", "0502", "0501"])
    assert party.refused("move", direction="n") == "no_points_left"
    assert after(party.do("forced-march"))["travel_points"] == {"total": 12, "remaining": 4}
    assert party.refused("forced-march") == "already_forced"


def test_a_late_march_comes_to_what_an_early_one_would_in_bad_weather():
    party = Game(party=walkers(5))
    party.do("start-day", weather={"impeded": True})
    assert left(after(party.do("forced-march"))) == 0


def test_a_house_rule_forbids_a_late_forced_march():
    party = Game(ruleset=house(points={"late_forced_march": False}))
    party.move()
    assert not party.get("/options")["can_force_march"]
    assert party.refused("forced-march") == "already_travelled"


@both
def test_unspent_points_are_lost_at_the_days_end(ruleset):
    party = Game(ruleset=ruleset)
    party.move()
    assert after(party.do("end-day"))["progress"] is None
    assert left(party.move()) == 6


@both
@pytest.mark.parametrize(("forced", "hexes", "hours"), [(False, 4, 8), (True, 6, 12)])
def test_the_days_points_take_8_hours_or_12_on_a_forced_march(ruleset, forced, hexes, hours):
    party = Game(ruleset=ruleset)
    party.do("start-day", forced_march=forced)
    steps = [party.do("move", direction="s") for _ in range(hexes)]
    assert {step["referee"]["elapsed_seconds"] for step in steps} == {2 * HOUR}
    assert party.view["clock_seconds"] == hours * HOUR
    night = party.do("end-day")
    assert night["player"]["elapsed_seconds"] == (24 - hours) * HOUR


def test_the_clock_follows_a_late_march_a_rest_and_an_undo():
    party = Game()
    party.do("move", path=["0504", "0503", "0502", "0501"])
    party.do("forced-march")
    assert after(party.do("move", path=["0502", "0503"]))["clock_seconds"] == 12 * HOUR
    assert party.do("rest", days=2)["referee"]["elapsed_seconds"] == 60 * HOUR
    assert party.do("undo")["referee"]["elapsed_seconds"] == -60 * HOUR


def levels_during(party, days):
    levels = []
    for day in days:
        if day == "R":
            report = party.do("rest")
        else:
            report = party.do("start-day", forced_march=day == "F")
            assert (
                party.move("s")["party"]["exhaustion"]
                == (events(report, "day_started")[0]["exhaustion"])
            )
            party.do("end-day")
        levels.append(events(report, "day_started")[0]["exhaustion"])
    return "".join(map(str, levels))


@pytest.mark.parametrize(
    ("days", "in_dolmenwood", "in_dungeon_hours"),
    [
        ("FFF", "012", "012"),
        ("FNN", "011", "000"),
        ("FFN", "012", "011"),
        ("FRN", "000", "000"),
        ("FFFFFF", "012344", "012345"),
        ("NNNNNNNNRN", "0000001100", "0000001100"),
    ],
)
def test_exhaustion_follows_marches_and_the_weekly_rest(days, in_dolmenwood, in_dungeon_hours):
    assert levels_during(Game(ruleset=DW), days) == in_dolmenwood
    assert levels_during(Game(ruleset=DH), days) == in_dungeon_hours


@both
@pytest.mark.parametrize("command", ["rest", "end-day"])
def test_a_day_with_no_points_spent_is_a_rest_and_clears_exhaustion(ruleset, command):
    party = Game(ruleset=ruleset)
    levels_during(party, "FFF")
    assert party.view["party"]["exhaustion"] > 0
    rested = after(party.do(command))["party"]
    assert (rested["exhaustion"], rested["days_since_rest"]) == (0, 0)


@both
def test_a_day_of_searching_is_no_rest(ruleset):
    party = Game(ruleset=ruleset)
    party.do("search")
    assert after(party.do("end-day"))["party"]["days_since_rest"] == 1


@both
def test_exhaustion_does_not_slow_the_party(ruleset):
    party = Game(ruleset=ruleset)
    levels_during(party, "FFF")
    assert left(after(party.do("start-day"))) == 8


def test_a_rest_after_travel_camps_first_and_rests_from_the_morrow():
    party = Game()
    party.move()
    nights = events(party.do("rest", days=2), "day_ended")
    assert [(night["day"], night["rested"]) for night in nights] == [(1, 0), (2, 1), (3, 1)]


@both
def test_a_journey_in_one_step_is_the_same_as_day_by_day(ruleset):
    sheet, dice = walkers(30, rations=9), {"encounter": [6] * 30}
    zoomed, stepped = (Game(ruleset=ruleset, party=sheet) for _ in range(2))
    assert zoomed.do("travel", dice, goal="0512")["referee"]["arrived"]
    for row in range(6, 13):
        if not left(stepped.move("s")) and row < 12:
            stepped.do("end-day")
    for name in "day", "position", "travel_points", "party", "clock_seconds":
        assert zoomed.view[name] == stepped.view[name]
    assert zoomed.view["day"] == 3


@both
def test_a_journey_stops_only_for_what_the_referee_cares_about(ruleset):
    dice = {"encounter": [1] + [6] * 30}
    stopped = Game(ruleset=ruleset).do("travel", dice, goal="0515")["referee"]
    assert (stopped["arrived"], stopped["stopped_by"]) == (False, "encounter")
    through = Game(ruleset=ruleset).do("travel", dice, goal="0515", stop_for=[])
    assert through["referee"]["arrived"]
    assert len(events(through, "encountered")) == 1


def test_stated_weather_is_called_fair_only_if_it_is():
    for stated, name in ({}, "Fair weather"), ({"impeded": True}, "Foul weather"):
        report = Game().do("start-day", weather=stated)
        assert report["referee"]["session"]["weather"]["description"] == name
