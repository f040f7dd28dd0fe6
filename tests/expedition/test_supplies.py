"""Rations, finding food, and timers."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import DH, DW, after, both, house, land, left, northward, one_row

TOWN = land(hexes={"0505": {"terrain": "meadow", "settlement": True}})


def larder(report):
    party = after(report)["party"]
    return party["rations"], party["days_unfed"]


def succeeds(party, face, **order):
    return events(party.do("forage", {"forage": [face]}, **order), "foraged")[0]["success"]


@both
def test_each_person_eats_a_ration_a_day_and_days_unfed_are_counted(ruleset):
    party = Game(ruleset=ruleset, party=walkers(followers=2, pack_animals=4, rations=7))
    assert [larder(party.do("end-day")) for _ in range(4)] == [(4, 0), (1, 0), (0, 0), (0, 1)]
    party.do("party", method="PATCH", rations=3)
    assert larder(party.do("end-day")) == (0, 0)


@both
def test_rations_are_not_tracked_unless_given(ruleset):
    assert larder(Game(ruleset=ruleset).do("rest", days=3)) == (None, 0)


@pytest.mark.parametrize(
    ("ruleset", "rations"), [(DW, 4), (house(foraging={"rations_in_settlements": False}), 5)]
)
def test_rations_are_eaten_in_a_settlement_unless_a_house_rule_says_not(ruleset, rations):
    party = Game(ruleset=ruleset, party=walkers(rations=5), map=TOWN)
    assert larder(party.do("end-day")) == (rations, 0)


@both
def test_a_party_looks_for_food_once_a_day_at_no_points(ruleset):
    party = Game(ruleset=ruleset, party=walkers(rations=1))
    report = party.do("forage", {"forage": [6], "forage_yield": [4]})
    assert (larder(report), left(after(report))) == ((5, 0), 8)
    assert party.refused("forage", activity="hunt") == "already_foraged"


@both
@pytest.mark.parametrize(
    ("targets", "all_day", "least"),
    [([None], False, 6), ([None, 4, 5], False, 4), ([None], True, 4), ([2], True, 2)],
)
def test_it_takes_a_d6_against_the_best_survival_target_and_a_1_always_fails(
    ruleset, targets, all_day, least
):
    sheet = {"members": [{"speed": 40, "survival": target} for target in targets]}
    party = Game(ruleset=ruleset, party=sheet)
    assert not succeeds(party, least - 1, all_day=all_day)
    party.do("undo")
    assert succeeds(party, least, all_day=all_day)


@pytest.mark.parametrize("ruleset", [DH, house(exhaustion={"hinders_checks": True})])
def test_exhaustion_counts_against_the_roll_but_a_6_always_succeeds(ruleset):
    party = Game(ruleset=ruleset, party={"members": [{"speed": 40, "survival": 4}]})
    party.do("adjust", reason="A hard week", exhaustion=3)
    assert not succeeds(party, 5)
    party.do("undo")
    assert succeeds(party, 6)


def test_in_dolmenwood_exhaustion_does_not_count_against_finding_food():
    party = Game(party={"members": [{"speed": 40, "survival": 4, "exhaustion": 3}]})
    assert succeeds(party, 4)


def test_each_seeker_has_their_own_exhaustion():
    members = [{"speed": 40, "survival": 2, "exhaustion": 3}, {"speed": 40, "survival": 4}]
    party = Game(ruleset=DH, party={"members": members})
    assert not succeeds(party, 3)
    party.do("undo")
    assert succeeds(party, 4)


@both
def test_the_bonus_is_for_a_day_with_no_travel(ruleset):
    party = Game(ruleset=ruleset)
    party.do("forage", all_day=True)
    assert party.refused("move", direction="n") == "no_points_left"
    assert party.refused("forced-march") == "no_points_left"
    party.do("end-day")
    party.move()
    assert party.refused("forage", all_day=True) == "already_travelled"


def test_a_resting_party_may_forage_each_day_with_the_bonus():
    party = Game(party=walkers(rations=1))
    dice = {"forage": [4, 3], "forage_yield": [5]}
    assert larder(party.do("rest", dice, days=2, forage="forage")) == (4, 0)


@both
@pytest.mark.parametrize(
    ("season", "dice"), [("spring", "1d6"), ("summer", "1d6"), ("autumn", "1d8"), ("winter", "1d4")]
)
def test_foraging_yields_by_season(ruleset, season, dice):
    report = Game(ruleset=ruleset, season=season).do("forage", {"forage": [6]})
    roll = report["referee"]["rolls"][-1]
    assert (roll["dice"], roll["total"]) == (dice, events(report, "foraged")[0]["rations"])


@both
@pytest.mark.parametrize(
    "map",
    [land(hexes={"0504": "water"}), land(routes=[northward("river")]), land("small_watercourse")],
)
def test_fishing_by_water_or_a_river_gives_2d6(ruleset, map):
    party = Game(ruleset=ruleset, map=map, party=walkers(rations=0))
    report = party.do("forage", {"forage": [6], "forage_yield": [5, 6]}, activity="fish")
    assert larder(report) == (11, 0)


@both
def test_there_is_no_fishing_without_water(ruleset):
    party = Game(ruleset=ruleset)
    assert party.refused("forage", activity="fish") == "no_water"
    assert succeeds(party, 6, activity="fish", by_water=True)


@both
def test_a_hunt_meets_surprised_game_at_1d4_x_30_feet(ruleset):
    party = Game(ruleset=ruleset, tables=[one_row("Elk", use="game")])
    report = party.do("forage", {"forage": [6], "distance": [3]}, activity="hunt")
    game = events(report, "encountered")[0]["encounter"]
    assert (game["what"]["text"], game["distance"]["feet"]) == ("Elk", 90)
    assert (game["surprise"]["party"], game["surprise"]["foes"]) == (False, True)
    if ruleset == DH:
        assert (game["surprise"]["free_segments"], game["confrontation"]) == (1, False)


@both
def test_timers_count_down_in_days_and_report_when_they_end(ruleset):
    party = Game(ruleset=ruleset)
    party.do("timers", name="Light", days=1, public=True)
    party.do("timers", name="Curse", days=3)
    assert party.player_view["timers"] == [{"name": "Light", "days_left": 1}]
    report = party.do("rest", days=4)
    ended = [(event["name"], event["day"]) for event in events(report, "timer_ended")]
    assert ended == [("Light", 1), ("Curse", 3)]
    assert "Curse" not in str(report["player"])


def test_a_timer_is_replaced_or_called_off_by_name():
    party = Game()
    party.do("timers", name="Curse", days=3)
    assert after(party.do("timers", name="Curse", days=9))["secret_timers"] == [
        {"name": "Curse", "days_left": 9}
    ]
    assert after(party.do("timers", name="Curse", days=0))["secret_timers"] == []


def test_a_day_on_which_credit_alone_pays_for_a_hex_is_no_rest_day():
    land = {"default_terrain": "plain", "hexes": {"0504": {"terrain": "swamp"}}}
    party = Game(ruleset="dungeon_hours", map=land, party=walkers(15))
    party.move("n")
    party.do("end-day")
    assert party.move("s")["travel_points"] == {"total": 3, "remaining": 3}
    (night,) = events(party.do("end-day"), "day_ended")
    assert not night["rested"]
    assert party.view["party"]["days_since_rest"] == 2
