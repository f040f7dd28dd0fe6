"""Zooming out."""

import pytest

from tests.support.core import Game
from tests.support.parties import CIRCLES, VEER_LEFT, events, walkers


def setting_out(**session):
    """From 0550 to 0542 is two days north across meadow."""
    return Game(start="0550", **session)


def outcome(report):
    referee, view = report["referee"], report["referee"]["session"]
    return referee["arrived"], referee["stopped_by"], view["position"], view["day"]


def rest_days(report):
    return [night["day"] for night in events(report, "day_ended") if night["rested"]]


def test_a_journey_of_many_days_is_one_command_and_one_undo():
    party = setting_out(party=walkers(rations=9))
    before, chart = party.view, party.chart
    report = party.do("travel", goal="0540")
    assert outcome(report) == (True, None, "0540", 3)
    assert party.view["revision"] == before["revision"] + 1
    assert party.view["party"]["rations"] == 7
    party.do("undo")
    assert party.view | {"revision": 0, "last_event": 0} == before | {
        "revision": 0,
        "last_event": 0,
    }
    assert party.chart == chart


@pytest.mark.parametrize("ruleset", ["dolmenwood", "dungeon_hours"])
def test_a_journey_is_the_same_as_its_days_played_one_by_one(ruleset):
    session = {"ruleset": ruleset, "map": {"default_terrain": "forest"}, "seed": "alike"}
    zoomed, by_hand = setting_out(**session), setting_out(**session)
    zoomed.do("travel", False, goal="0542", guided_by="guide", stop_for=[])
    while (view := by_hand.view)["position"] != "0542":
        if view["travel_points"] and not view["travel_points"]["remaining"]:
            by_hand.do("end-day", False)
        else:
            by_hand.do("move", False, direction="n", guided_by="guide")

    def story(party):
        log = party.get("/events")["events"]
        return [event["summary"] for event in log if event["type"] != "journey_ended"]

    assert story(zoomed) == story(by_hand)


@pytest.mark.parametrize(("rest", "days", "rests", "tired"), [(True, 9, [7], 0), (False, 8, [], 1)])
def test_the_seventh_day_is_for_rest(rest, days, rests, tired):
    report = setting_out().do("travel", goal="0518", rest=rest)
    assert outcome(report) == (True, None, "0518", days)
    assert rest_days(report) == rests
    assert events(report, "day_started")[6]["exhaustion"] == tired
    assert report["referee"]["session"]["party"]["exhaustion"] == tired


@pytest.mark.parametrize("started", [False, True])
def test_a_party_rests_off_a_forced_march_before_it_goes_on(started):
    party = setting_out()
    party.do("forced-march")
    party.move("n")
    party.do("end-day")
    if started:
        party.do("start-day")
    report = party.do("travel", goal="0546")
    assert rest_days(report) == [2]
    assert outcome(report) == (True, None, "0546", 3)


@pytest.mark.parametrize("started", [False, True])
def test_a_journey_by_forced_marches_forces_the_first_day_too(started):
    party = setting_out()
    if started:
        party.do("start-day")
    assert outcome(party.do("travel", goal="0544", forced_march=True)) == (True, None, "0544", 1)


def test_a_journey_keeps_a_house_rule_against_late_forced_marches():
    strict = {"extends": "dolmenwood", "patch": {"points": {"late_forced_march": False}}}
    party = setting_out(ruleset=strict)
    party.move("n")
    report = party.do("travel", goal="0540", forced_march=True)
    assert [night["hex"] for night in events(report, "day_ended")] == ["0546"]
    assert outcome(report) == (True, None, "0540", 2)


def test_an_encounter_pauses_a_journey_and_it_can_be_taken_up_again():
    party = setting_out()
    paused = party.do("travel", {"encounter": [1]}, goal="0542")
    assert outcome(paused) == (False, "encounter", "0548", 1)
    assert party.player_view["goal"] == "0542"
    assert outcome(party.do("travel")) == (True, None, "0542", 2)
    assert party.refused("travel") == "no_goal"


def test_a_journey_goes_on_past_what_the_referee_does_not_stop_for():
    report = setting_out().do("travel", {"encounter": [1, 1, 1]}, goal="0542", stop_for=[])
    assert outcome(report) == (True, None, "0542", 2)
    assert len(events(report, "encountered")) == 3


def test_a_discovery_pauses_a_journey_only_the_first_time():
    cairn = {"0547": {"terrain": "meadow", "features": [{"name": "Cairn"}]}}
    party = setting_out(map={"default_terrain": "meadow", "hexes": cairn})
    assert outcome(party.do("travel", goal="0542")) == (False, "discovery", "0547", 1)
    party.do("travel")
    assert outcome(party.do("travel", goal="0550"))[:3] == (True, None, "0550")


def test_low_rations_pause_a_journey_in_the_morning():
    party = setting_out(party=walkers(rations=3))
    report = party.do("travel", goal="0520", low_rations_days=2)
    assert outcome(report) == (False, "low_rations", "0542", 3)
    assert party.view["travel_points"] is None


def test_a_public_timer_pauses_a_journey_if_asked_and_a_secret_one_never():
    party = setting_out()
    party.do("timers", name="Curse", days=1)
    party.do("timers", name="Ward", days=2, public=True)
    assert outcome(party.do("travel", goal="0520", stop_for=["timer"]))[1:] == ("timer", "0542", 3)


def test_max_days_ends_the_journey_of_a_party_that_the_weather_holds_still():
    party = setting_out(party=walkers(10))
    report = party.do("travel", goal="0520", max_days=3, weather={"impeded": True})
    assert outcome(report) == (False, "max_days", "0550", 4)


def test_a_goal_with_no_way_to_it_is_refused():
    party = setting_out(party=walkers(vehicle="cart"), map={"default_terrain": "bog"})
    assert party.refused("travel", goal="0549") == "no_route"


def test_a_party_that_finds_itself_where_no_way_leads_on_stops():
    hexes = {id: {"terrain": "meadow"} for id in ("0550", "0549", "0909")}
    party = setting_out(map={"hexes": hexes})
    party.do("adjust", reason="Whisked away", position="0909", believed_position="0550")
    assert outcome(party.do("travel", goal="0549")) == (False, "no_route", "0909", 1)


def test_a_journey_to_where_the_party_is_takes_no_time():
    report = setting_out().do("travel", goal="0550")
    assert outcome(report) == (True, None, "0550", 1)
    assert report["referee"]["elapsed_seconds"] == 0


@pytest.mark.parametrize("dice", [VEER_LEFT, CIRCLES])
def test_a_lost_party_stops_where_it_believes_the_goal_is(dice):
    party = setting_out()
    arrived, _, position, _ = outcome(party.do("travel", dice, goal="0546"))
    assert arrived
    assert party.player_view["position"] == "0546" != position


def test_a_party_that_regains_its_bearings_plans_again():
    party = setting_out()
    report = party.do("travel", VEER_LEFT | {"lost": [1] + [6] * 9}, goal="0540")
    assert len(events(report, "bearings_regained")) == 1
    # Four steps north-west leave it ten hexes from the goal, as it was at first.
    assert outcome(report) == (True, None, "0540", 4)
    assert not party.view["lost"]
