"""Summaries can be read aloud."""

import pytest

from tests.support.core import Game
from tests.support.parties import VEER_LEFT, walkers
from tests.support.rules import (
    MISHAP,
    failing,
    land,
    northward,
)


def test_the_first_words_fit_any_name():
    lanterns = Game(
        party=walkers(name="The Lanterns"),
        map=land(hexes={"0505": {"terrain": "bog", "name": "Ox"}}),
    )
    assert [it.get("/events")["events"][0]["summary"] for it in (Game(), lanterns)] == [
        "The first morning finds the party at 0505.",
        "The first morning finds the Lanterns at Ox (0505).",
    ]


def test_a_party_that_finds_itself_lost_is_not_said_to_have_kept_its_course():
    party = Game()
    party.move("n", VEER_LEFT)
    party.do("end-day")
    said = [it["summary"] for it in party.do("move", direction="n")["referee"]["events"]]
    assert said[1:3] == [
        "The check for getting lost, at 1-in-6, is passed.",
        "The party has been lost! This is 0404, not 0504.",
    ]


@pytest.mark.parametrize("days", [1, 2, 3])
def test_hunger_is_told_of_once(days):
    summary = Game(party=walkers(rations=days - 1)).do("rest", days=days)["player"]["summary"]
    assert summary.count("enough to eat") == 1


def test_a_revealed_mishap_is_not_said_to_have_been_met():
    party = Game()
    party.do("move", failing(MISHAP) | {"mishap": [2]}, path=["0504", "0503"])
    assert party.do("reveal", encounter="latest")["player"]["summary"] == (
        "Now it can be told: a pack is set down at a doubtful fork and left there."
    )


def test_a_journey_tells_of_exhaustion_the_last_days_way_and_why_it_paused():
    dice = {"encounter": [6] * 12 + [1]}
    report = Game(start="0590").do(
        "travel", dice, goal="0510", forced_march=True, rest=False, weather={}
    )
    assert report["player"]["summary"] == (
        "The party covers 36 hexes in 6 days. By day 6 the party is at -4 from exhaustion. "
        "Day 7. Fair weather. The party has 12 travel points on a forced march, and is at -4 from "
        "exhaustion. It heads north through 3 hexes of meadow to 0551. "
        "During the day, something brings the party to a halt. "
        "The journey to 0510 pauses for the encounter. The party is at 0551."
    )


def test_a_settlement_with_no_name_is_not_passed_without_a_word():
    map = land(hexes={"0504": {"terrain": "meadow", "settlement": True}}, routes=[northward()])
    summary = Game(map=map).do("move", path=["0504", "0503"])["player"]["summary"]
    assert "follows the road north to a settlement at 0504, then goes on into meadow" in summary


START = "the start of day 1 and"


@pytest.mark.parametrize(
    ("command", "order", "for_referee", "for_players"),
    [
        ("move", {"direction": "n"}, f"{START} the move to 0404", f"{START} the move to 0504"),
        ("end-day", {}, f"{START} the end of day 1", f"{START} the end of day 1"),
        ("rest", {"days": 3}, "days 1 to 3", "days 1 to 3"),
        ("travel", {"goal": "0503"}, "the journey toward 0503", "the journey toward 0503"),
        ("adjust", {"reason": "Rats", "rations": 1}, "the adjustment", "the change to the record"),
        ("timers", {"name": "Doom", "days": 2}, "the change to the timer Doom", None),
    ],
)
def test_undo_says_what_was_taken_back(command, order, for_referee, for_players):
    party = Game()
    party.do(command, VEER_LEFT, **order)
    report = party.do("undo")
    assert report["referee"]["summary"] == f"The referee takes back {for_referee}."
    assert report["player"]["summary"] == (
        f"The referee takes back {for_players}." if for_players else ""
    )
