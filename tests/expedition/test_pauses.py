"""Time stops at an encounter, and a settlement keeps the wilds out."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import (
    DH,
    ENCOUNTER,
    after,
    both,
    failing,
    land,
    one_row,
    purposes,
    x_in,
)

TOWN = {"terrain": "farmland", "settlement": True}
IN_TOWN = one_row("A pickpocket", when={"settlement": True})


def hits(*places):
    """Encounter dice on which only the checks at these places, from 0, hit."""
    return {"encounter": [1 if n in places else 6 for n in range(60)]}


def heard(report):
    return [event["time"] for event in events(report, "encounter", "player")]


def checks(report):
    return [(it["time"], it["chance"]) for it in events(report, "encounter_checked")]


def test_end_day_tells_of_one_encounter_at_a_time_and_goes_on_from_each():
    party = Game(ruleset=DH, party=walkers(rations=5))
    party.do("start-day")
    reports = [party.do("end-day", hits(0, 1)) for _ in range(3)]
    assert [heard(it) for it in reports] == [["evening"], ["midnight"], []]
    assert [it["referee"]["stopped_by"] for it in reports] == ["encounter", "encounter", None]
    assert [after(it)["day"] for it in reports] == [1, 1, 2]
    assert sum(it["player"]["elapsed_seconds"] for it in reports) == 24 * 60 * 60
    assert party.view["party"]["rations"] == 4
    assert reports[2]["player"]["summary"] == "The rest of the night passes quietly."


@both
def test_pausing_changes_no_die(ruleset):
    paused, through = (Game(ruleset=ruleset, map=land("swamp")) for _ in range(2))
    rolls = through.do("rest", False, days=9, stop_for=[])["referee"]["rolls"]
    in_parts, days, pauses = [], 9, 0
    while days:
        report = paused.do("rest", False, days=days)
        in_parts += report["referee"]["rolls"]
        days = sum(event["days_left"] for event in events(report, "rest_paused"))
        pauses += len(heard(report))
        assert len(heard(report)) == bool(days)
    assert (in_parts, paused.view["day"]) == (rolls, 10)
    assert pauses > 2


def test_a_paused_rest_says_how_many_days_are_left():
    report = Game().do("rest", hits(4), days=7)
    assert (after(report)["day"], report["referee"]["stopped_by"]) == (3, "encounter")
    assert report["player"]["summary"].endswith("with 5 days left, counting this one.")


@pytest.mark.parametrize(
    ("command", "order"),
    [
        ("move", {"direction": "n"}),
        ("search", {}),
        ("forage", {}),
        ("start-day", {}),
        ("forced-march", {}),
        ("spend", {"travel_points": 1}),
        ("travel", {"goal": "0504"}),
        ("adjust", {"reason": "Haste", "travel_points": 20}),
    ],
)
def test_a_command_that_needs_the_morning_finishes_the_night_first(command, order):
    party = Game(ruleset=DH)
    party.do("end-day", hits(1))
    held = party.do(command, hits(0), **order)
    assert (heard(held), held["referee"]["stopped_by"]) == (["midnight"], "encounter")
    assert (after(held)["day"], after(held)["position"]) == (1, "0505")
    view = after(party.do(command, **order))
    assert (view["day"], view["phase"]) == (2, "march")


def test_end_day_commits_the_party_to_camp_even_at_a_mornings_encounter():
    party = Game(ruleset=DH)
    assert heard(party.do("end-day", hits(0))) == ["morning"]
    assert party.get("/options")["can_start_day"]
    assert party.move()["day"] == 2


def test_a_step_that_brings_two_encounters_tells_of_the_second_afterwards():
    party = Game(party=walkers(20), secrecy="open")
    assert len(heard(party.do("move", failing(ENCOUNTER) | hits(0), direction="n"))) == 1
    again = party.do("move", hits(0), direction="n")
    assert (len(heard(again)), after(again)["position"]) == (1, "0504")


def test_a_search_waits_for_the_mornings_encounter():
    report = Game(ruleset=DH).do("search", hits(0))
    assert (events(report, "searched"), len(events(report, "order_held"))) == ([], 1)


def test_a_paused_journey_keeps_its_orders_and_undo_brings_them_back():
    party = Game(start="0550")
    party.do("travel", hits(0), goal="0520", forced_march=True, guided_by="guide")
    party.do("travel", hits(0), goal="0950")
    party.do("undo")
    report = party.do("travel", max_days=2)
    assert "lost" not in purposes(report)
    assert [it["forced_march"] for it in events(report, "day_started")] == [True]
    assert after(report)["journey"]["guided_by"] == "guide"


@pytest.mark.parametrize(
    ("command", "order"),
    [
        ("move", {"path": ["0502", "0501"]}),
        ("adjust", {"reason": "A ferry", "position": "0502"}),
        ("adjust", {"reason": "They give up", "goal": None}),
    ],
)
def test_a_paused_journey_is_dropped_at_its_goal_or_by_the_referee(command, order):
    party = Game()
    assert after(party.do("travel", hits(0), goal="0502"))["goal"] == "0502"
    view = after(party.do(command, **order))
    assert (view["goal"], view["journey"], party.refused("travel")) == (None, None, "no_goal")


@both
def test_a_rest_in_a_settlement_has_no_wilderness_check(ruleset):
    party = Game(ruleset=ruleset, map=land(hexes={"0505": TOWN}))
    days = party.do("start-day"), party.do("search"), party.do("rest", days=7)
    assert [checks(report) for report in days] == [[], [], []]
    assert party.view["day"] == 9


@both
def test_a_table_for_settlements_is_checked_at_2_in_6_by_day_and_1_in_6_by_night(ruleset):
    party = Game(
        ruleset=ruleset, map=land(hexes={"0505": TOWN}), tables=[one_row("Wolves"), IN_TOWN]
    )
    report = party.do("end-day", {"encounter": [3, 1]})
    assert [chance for _, chance in checks(report)] == [x_in(2, 6), x_in(1, 6)]
    assert events(report, "encountered")[0]["encounter"]["what"]["text"] == "A pickpocket"
    assert report["player"]["summary"].endswith("In the night, something disturbs the party.")
    party.move()
    outside = party.do("end-day", hits(0))
    assert events(outside, "encountered")[0]["encounter"]["what"]["text"] == "Wolves"


def test_a_day_that_leaves_a_settlement_has_its_checks_and_a_night_in_one_has_none():
    party = Game(ruleset=DH, map=land(hexes={"0505": TOWN, "0504": TOWN}))
    assert checks(party.do("start-day")) == []
    assert [time for time, _ in checks(party.do("move", direction="n"))] == ["morning"]
    assert checks(party.do("end-day")) == []


@pytest.mark.parametrize(
    ("first", "order", "days_since_rest"),
    [("start-day", {}, 0), ("start-day", {"rest": False}, 2), ("forced-march", {}, 2)],
)
def test_a_day_without_travel_is_no_rest_if_forced_or_the_referee_says_so(
    first, order, days_since_rest
):
    party = Game()
    party.move()
    party.do("end-day")
    party.do(first)
    assert after(party.do("end-day", **order))["party"]["days_since_rest"] == days_since_rest


def test_a_move_that_an_encounter_forestalls_at_the_towns_gate_is_held():
    party = Game(ruleset=DH, map={"default_terrain": "meadow", "hexes": {"0505": TOWN}})
    report = party.do("move", hits(0), direction="n")
    assert (after(report)["position"], len(events(report, "order_held"))) == ("0505", 1)
