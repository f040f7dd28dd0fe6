"""Rest, forced marches and the day so far go with each member and mount."""

import pytest

from tests.support.campaigns import Campaign, merge, split
from tests.support.core import Game
from tests.support.parties import Expedition, events
from tests.support.rules import DH, after, band, each

CY = {"name": "Cy", "speed": 40}
either_way = pytest.mark.parametrize("way", [1, -1], ids=["old takes in new", "new takes in old"])


def merged(way, *halves):
    survivor, other = halves[::way]
    merge(survivor, other)
    return survivor


def walk(game, days):
    for _ in range(days):
        game.move("s")
        game.do("end-day")


@either_way
def test_only_the_scout_who_forced_the_march_is_tired_by_it(api, way):
    party = Expedition(api, party=band({}, {}))
    scout = split(party, "bo")
    scout.do("forced-march")
    scout.do("move", path=["0504", "0505"])
    party = merged(way, party, scout)
    party.do("end-day")
    assert each(after(party.do("start-day")), "exhaustion") == [0, 1]


def test_one_who_joins_on_the_seventh_day_is_fresh():
    game = Game()
    walk(game, 6)
    game.do("party", method="PATCH", join=[CY])
    assert each(game.move("s"), "exhaustion") == [1, 0]


def test_one_who_joins_a_weary_party_tires_in_their_own_time():
    game = Game()
    walk(game, 6)
    game.move("s")
    game.do("party", method="PATCH", join=[CY])
    game.do("end-day")
    walk(game, 5)
    assert each(game.move("s"), "exhaustion") == [1, 0]
    walk(game, 14)
    assert each(game.move("s"), "exhaustion") == [1, 1]


@pytest.mark.parametrize(("rides_on", "level"), [(False, 0), (True, 1)])
def test_horses_bought_after_a_forced_march_are_fresh_unless_they_share_in_it(rides_on, level):
    game = Game()
    game.do("forced-march")
    game.move("s")
    game.do("party", method="PATCH", mount="light_horse")
    if rides_on:
        game.move("s")
    game.do("end-day")
    party = game.view["party"]
    assert (party["exhaustion"], party["mount_exhaustion"]) == (1, level)


@either_way
def test_a_horse_that_was_not_pushed_saves_as_a_fresh_one(api, way):
    party = Expedition(api, ruleset=DH, party=band({}, {}, mount="light_horse"))
    scout = split(party, "bo")
    scout.do("start-day", {"mount_save": [20]}, pace="breakneck")
    scout.do("move", path=["0504", "0505"])
    party = merged(way, party, scout)
    party.do("end-day")
    report = party.do("start-day", {"mount_save": [13, 13], "mount_damage": [1]}, pace="hurried")
    assert [it["saved"] for it in events(report, "mounts_pushed")[0]["mounts"]] == [True, False]


@either_way
def test_scouts_come_back_to_their_watches(api, way):
    camp = {"fuel": True, "cook": "cy", "watches": ["di", "bo", "ada", "cy"]}
    party = Expedition(api, party=band({}, {}, {}, {}, camp=camp))
    before, scouts = party.view["party"], split(party, "bo", "cy")
    for half in party, scouts:
        half.do("rest", days=2, stop_for=[])
    assert merged(way, party, scouts).view["party"]["camp"] == before["camp"]


@either_way
@pytest.mark.parametrize("mounts", [{"mounted": True}, {"mount": "light_horse"}], ids=str)
def test_a_rider_who_scouts_on_foot_rides_again(api, way, mounts):
    party = Expedition(api, party=band({"speed": 20}, {"speed": 20}, **mounts))
    scout = split(party, "ada", mounts=[])
    scout.do("move", path=["0504", "0505"])
    party = merged(way, party, scout)
    party.do("end-day")
    assert after(party.do("start-day"))["travel_points"]["total"] == 8


@either_way
def test_nobody_gains_a_mount_by_a_merge(api, way):
    campaign, spare = Campaign(api), [{"kind": "light_horse"}] * 3
    halves = campaign.set_out("Walkers"), campaign.set_out("Riders", band({}, mounts=spare))
    assert each(merged(way, *halves).view, "on_foot") == [True, False]


@either_way
def test_rations_are_not_tracked_unless_both_halves_did_and_the_referee_is_told(api, way):
    campaign = Campaign(api)
    survivor, other = (campaign.set_out(), campaign.set_out(party=band({}, rations=9)))[::way]
    report = merge(survivor, other)
    assert after(report)["party"]["rations"] is None
    assert [it["rations"] for it in events(report, "rations_untracked")] == [9]


def test_what_an_ended_party_met_can_be_revealed_and_it_can_still_be_met(api):
    campaign = Campaign(api)
    party = campaign.set_out(party=band({}, {}))
    scout = split(party, "bo", name="The Scouts")
    (met,) = events(scout.do("move", {"encounter": [1]}, path=["0506", "0507"]), "encountered")
    scout.do("move", path=["0506", "0505"])
    (pooled,) = events(merge(party, scout), "encounters_pooled")
    (revealed,) = party.do("reveal", encounter=pooled["first"])["player"]["events"]
    assert revealed["text"] == met["encounter"]["what"]["text"]
    assert not events(party.do("end-day"), "parties_met")
    late = campaign.set_out(start="0508")
    assert events(late.do("move", direction="n"), "parties_met")[0]["parties"] == ["The Scouts"]


def riders(count):
    horses = [{"kind": "light_horse", "name": f"Horse {n}"} for n in range(count)]
    return band(*[{"speed": 20}] * count, mounts=horses)


def test_walkers_get_their_riding_points_back_only_with_their_mounts(api):
    party = Expedition(api, party=riders(4))
    before = party.move("n")["travel_points"]
    walkers = split(party, "bo", "di", mounts=[])
    on_foot = walkers.view["travel_points"]
    merge(walkers, split(walkers, "bo"))
    assert walkers.view["travel_points"] == on_foot != before
    merge(walkers, party)
    assert walkers.view["travel_points"] == before


@either_way
def test_a_scout_rides_again_in_whatever_order_three_parts_come_together(api, way):
    party = Expedition(api, party=riders(3))
    before = party.view["party"]
    part = merged(way, split(party, "ada", mounts=[]), split(party, "bo"))
    assert merged(way, party, part).view["party"] | {"name": before["name"]} == before


@either_way
def test_a_mount_that_is_not_listed_tires_with_its_own_rider(api, way):
    party = Expedition(api, party=band({}, {}, mounted=True))
    scout = split(party, "bo")
    scout.do("forced-march")
    scout.do("move", path=["0504", "0505"])
    party = merged(way, party, scout)
    party.do("end-day")
    halves = split(party, "ada"), party
    assert [it.view["party"]["mount_exhaustion"] for it in halves] == [0, 1]


@either_way
def test_a_merge_keeps_the_scheduled_encounters_of_both_halves(api, way):
    party = Expedition(api, party=band({}, {}))
    scout = split(party, "bo")
    party.do("schedule", False, days=20)
    scout.do("schedule", False, days=30)
    days = {*party.view["scheduled_encounters"], *scout.view["scheduled_encounters"]}
    assert merged(way, party, scout).view["scheduled_encounters"] == sorted(days) != []
