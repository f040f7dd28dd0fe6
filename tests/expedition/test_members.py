"""Each member's own hunger and exhaustion."""

import pytest

from tests.support.core import Game
from tests.support.parties import events
from tests.support.rules import DH, after, band, both, each, house, left


def change(party, **body):
    return after(party.do("party", method="PATCH", **body))


def test_short_rations_go_to_the_hungriest_then_in_list_order_then_to_followers():
    party = Game(party=band({}, {}, {"days_unfed": 2}, followers=1, rations=2))
    report = party.do("end-day")
    assert (each(after(report), "days_unfed"), after(report)["party"]["days_unfed"]) == (
        [0, 1, 0],
        1,
    )
    assert report["player"]["summary"].endswith("There is not enough for Bo to eat: -1 to attack.")
    change(party, rations=3)
    report = party.do("end-day")
    assert each(after(report), "days_unfed") == [0, 0, 0]
    assert report["player"]["summary"].endswith("before the followers have all eaten.")


def test_short_rations_may_be_shared_so_that_all_go_short():
    party = Game(ruleset=house(foraging={"short_rations": "shared"}), party=band({}, {}, rations=1))
    assert each(after(party.do("end-day")), "days_unfed") == [1, 1]


def test_hunger_costs_attack_speed_and_from_the_seventh_day_constitution():
    party, seen = Game(party=band({}, rations=0)), []
    for _ in range(8):
        (own,) = events(party.do("end-day"), "day_ended")[0]["hunger"]
        assert party.player_view["party"]["hunger"] == [own]
        points = left(after(party.do("start-day", weather={})))
        seen.append((own["attack"], own["speed"], own["constitution_lost"], points))
    assert seen == [
        (-1, 0, 0, 8),
        (-1, -10, 0, 6),
        (-2, -10, 0, 6),
        (-2, -20, 0, 4),
        (-3, -20, 0, 4),
        (-4, -30, 0, 2),
        (-4, -30, 1, 2),
        (-4, -30, 2, 2),
    ]
    assert each(party.view, "constitution") == [10]


@pytest.mark.parametrize("rations", [1, None])
def test_one_meal_ends_hunger(rations):
    party = Game(party=band({"days_unfed": 9}, rations=rations))
    party.do("end-day")
    assert (party.view["party"]["hunger"], left(after(party.do("start-day")))) == ([], 8)


def test_in_dungeon_hours_days_unfed_are_counted_and_do_nothing():
    party = Game(ruleset=DH, party=band({}, rations=0))
    party.do("rest", days=7)
    (own,) = party.view["party"]["hunger"]
    assert (own["days_unfed"], own["attack"], own["constitution_lost"]) == (7, 0, 0)
    assert left(after(party.do("start-day"))) == 8


@pytest.mark.parametrize(
    ("command", "method", "body"),
    [
        ("adjust", "POST", {"reason": "A curse", "days_unfed": 4}),
        ("party", "PATCH", {"change": [{"id": "ada", "days_unfed": 4}]}),
        ("party", "PATCH", {"change": [{"id": "ada", "load": 700}]}),
    ],
)
def test_a_walker_who_becomes_hungry_or_laden_is_slower_at_once(command, method, body):
    party = Game()
    party.do("start-day")
    assert left(after(party.do(command, method=method, **body))) == 4


def test_a_members_exhaustion_is_the_marchs_and_a_level_for_each_bad_night_under_the_cap():
    party = Game(party=band({}, {"bedroll": True, "tent": True}, camp={"fuel": True}))
    levels = []
    for _ in range(3):
        party.do("forced-march")
        levels.append(each(after(party.do("end-day", {"sleep": [1]})), "exhaustion"))
    assert (levels, party.view["party"]["exhaustion"]) == ([[2, 1], [4, 2], [4, 3]], 4)


def test_a_good_night_clears_only_bad_nights_and_a_rest_only_the_march():
    party = Game(party=band({}, camp={}))
    party.do("forced-march")
    assert each(after(party.do("end-day", {"sleep": [1]})), "exhaustion") == [2]
    party.move("n")
    assert each(after(party.do("end-day", {"sleep": [6]})), "exhaustion") == [1]
    assert each(after(party.do("end-day", {"sleep": [1]})), "exhaustion") == [1]
    assert each(after(party.do("end-day", camp=None)), "exhaustion") == [0]


@both
def test_a_recruit_is_fresh_and_the_partys_figures_are_the_highest(ruleset):
    party = Game(ruleset=ruleset, party=band({"exhaustion": 2, "days_unfed": 3}))
    view = change(party, join=[{"name": "Bo", "speed": 40}])
    assert (each(view, "exhaustion"), each(view, "days_unfed")) == ([2, 0], [3, 0])
    assert (view["party"]["exhaustion"], view["party"]["days_unfed"]) == (2, 3)
    view = change(party, leave=["ada"])
    assert (view["party"]["exhaustion"], view["party"]["days_unfed"]) == (0, 0)


@pytest.mark.parametrize("name", ["Ada", "Ada the Bold"])
def test_a_new_list_of_members_is_no_cure(name):
    party = Game()
    party.do("adjust", reason="A hard week", exhaustion=2, days_unfed=1)
    view = change(party, members=[{"name": name, "speed": 30}])
    assert (each(view, "exhaustion"), each(view, "days_unfed")) == ([2], [1])


@pytest.mark.parametrize("field", ["members", "join", "change"])
def test_what_a_view_gives_for_members_can_be_sent_back_as_it_is(field):
    party = Game(party=band({"load": 500, "speed": None}, {"tent": True}, rations=1, camp={}))
    party.do("forced-march")
    party.do("end-day", {"sleep": [1, 6]})
    before = party.state
    change(party, **{field: party.view["party"]["members"]})
    assert party.state == before
    members = party.view["party"]["members"]
    assert Game(party={"members": members}).view["party"]["members"] == members


def test_adjust_sets_every_member_and_the_cap_holds_for_each():
    party = Game(party=band({"exhaustion": 3}, {}))
    assert each(after(party.do("adjust", reason="Tonic", exhaustion=1)), "exhaustion") == [1, 1]
    refusal = party.refusal("party", method="PATCH", change=[{"id": "bo", "exhaustion": 5}])
    assert refusal.detail == "Dolmenwood caps exhaustion at 4."


def test_namesakes_leave_one_at_a_time_by_id():
    party = Game(party={"members": [{"speed": 40}] * 3})
    refusal = party.refusal("party", method="PATCH", leave=["Traveller"])
    assert refusal.detail.startswith("3 members are called Traveller. Give an id")
    assert each(change(party, leave=["traveller_2"]), "id") == ["traveller", "traveller_3"]


def test_a_member_needs_a_rate_or_a_load():
    party = Game(party=band({"speed": None, "load": 100}))
    refusal = party.refusal("party", method="PATCH", change=[{"id": "ada", "load": None}])
    assert refusal.faults[0][0] == "/change/0/load"


@pytest.mark.parametrize("recruit", [{}, {"name": "Bo"}])
def test_one_who_takes_a_leavers_place_has_nothing_of_theirs(recruit):
    member = {"speed": 30, "exhaustion": 3, "days_unfed": 3}
    party = Game(party={"members": [member], "camp": {"cook": "traveller"}})
    view = change(party, leave=["traveller"], join=[recruit | {"speed": 30}])
    assert (each(view, "exhaustion"), each(view, "days_unfed")) == ([0], [0])
    assert view["party"]["camp"]["cook"] is None


def test_a_list_without_ids_finds_members_by_name():
    party = Game(party=band({"id": "p1", "days_unfed": 3}, {}, camp={"cook": "p1"}))
    view = change(party, members=band({}, {})["members"])
    assert (each(view, "id"), each(view, "days_unfed")) == (["p1", "bo"], [3, 0])


def test_one_who_joins_cannot_take_the_place_of_either_of_two_namesakes():
    guard = {"name": "Guard", "speed": 30}
    party = Game(party={"members": [guard] * 2})
    assert party.refusal("party", method="PATCH", join=[guard]).faults[0][0] == "/join/0/name"


def test_under_rules_with_no_characters_a_recruit_is_fresh_too():
    party = Game(ruleset=house(characters=None, camp=None))
    party.do("adjust", reason="A hard week", exhaustion=2)
    assert each(change(party, join=[{"speed": 30}]), "exhaustion") == [2, 0]


def test_to_stop_tracking_rations_ends_hunger():
    party = Game(party=band({"days_unfed": 6}, rations=0))
    assert each(after(party.do("adjust", reason="On paper", rations=None)), "days_unfed") == [0]


def test_hunger_reports_only_the_speed_that_is_lost():
    party = Game(party=band({"speed": 10, "days_unfed": 6}, {"load": 500, "days_unfed": 6}))
    assert [own["speed"] for own in party.view["party"]["hunger"]] == [0, -20]
