"""Members who join, leave or change speed."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import after, both, left


def change(party, **changes):
    return party.do("party", method="PATCH", **changes)


@both
@pytest.mark.parametrize(("speed", "today", "tomorrow"), [(20, 3, 4), (60, 6, 12)])
def test_the_allowance_follows_a_change_of_speed_but_never_rises_within_a_day(
    ruleset, speed, today, tomorrow
):
    party = Game(ruleset=ruleset)
    party.move()
    assert left(after(change(party, join=[{"name": "Ada", "speed": speed}]))) == today
    party.do("end-day")
    assert left(after(party.do("start-day"))) == tomorrow


def test_members_join_and_leave_and_eat_while_they_are_there():
    party = Game(party=walkers(rations=10))
    joined = change(party, join=[{"name": "Bo", "speed": 20}])
    assert events(joined, "party_changed", "player")[0]["joined"] == ["Bo"]
    assert left(after(party.do("start-day"))) == 4
    party.do("end-day")
    change(party, leave=["Bo"])
    view = after(party.do("start-day"))
    assert (left(view), view["party"]["rations"]) == (8, 8)


@pytest.mark.parametrize(
    "changes",
    [
        {"leave": ["Adda"]},
        {"leave": ["Ada"]},
        {"vehicle": "zeppelin", "rations": 5},
        {"mount": "unicorn"},
        {"join": [{"name": "Bo"}]},
    ],
)
def test_a_change_that_cannot_be_made_changes_nothing(changes):
    assert Game().refused("party", method="PATCH", **changes) == "invalid_input"


def test_null_leaves_the_vehicle_and_stops_tracking_rations():
    party = Game(party=walkers(vehicle="cart", rations=5, pack_animals=1))
    assert after(change(party, name="Lanterns"))["party"]["vehicle"] == "cart"
    sheet = after(change(party, vehicle=None, rations=None))["party"]
    assert (sheet["vehicle"], sheet["rations"], sheet["pack_animals"]) == (None, None, 1)


def test_riders_who_leave_their_mounts_go_on_at_their_own_pace():
    party = Game(party=walkers(20, mounted=True))
    party.move()
    assert left(party.move(leave_behind=["mounts"])) == 1


def test_members_get_ids_from_their_names_and_keep_them():
    party = Game(party={"members": [{"speed": 30}, {"speed": 30}, {"name": "Ada B", "speed": 40}]})
    view = party.do(
        "party", method="PATCH", leave=["traveller"], join=[{"name": "Ada B", "speed": 20}]
    )
    members = view["referee"]["session"]["party"]["members"]
    assert [(it["id"], it["speed"]) for it in members] == [("traveller_2", 30), ("ada_b", 20)]
    assert (
        party.do("party", method="PATCH", members=members)["referee"]["session"]["party"]["members"]
        == members
    )
    assert party.refused("party", method="PATCH", members=[members[0]] * 2) == "invalid_input"


def test_a_change_to_a_member_leaves_the_rest_and_a_new_rate_replaces_the_old():
    party = Game(party={"members": [{"name": "Ada", "movement_inches": 12, "survival": 3}]})
    party.do("party", method="PATCH", change=[{"id": "ada", "speed": 30}])
    (ada,) = party.view["party"]["members"]
    assert (ada["name"], ada["speed"], ada["movement_inches"], ada["survival"]) == (
        "Ada",
        30,
        None,
        3,
    )
    assert party.refused("party", method="PATCH", change=[{"id": "bo"}]) == "invalid_input"


def test_rations_can_be_added_and_taken_away_but_not_below_none():
    party = Game()
    for more in 10, -4:
        party.do("party", method="PATCH", add_rations=more)
    assert party.view["party"]["rations"] == 6
    assert party.refused("party", method="PATCH", add_rations=-7) == "invalid_input"
