"""Tables for the way, the fire and the region."""

import pytest

from tests.support.core import Game, ask
from tests.support.parties import VEER_LEFT, events
from tests.support.rules import band, house, land, northward, one_row

BY_DAY, AT_NIGHT = {"encounter": [1]}, {"encounter": [6, 1]}
MAP = land(hexes={"0504": {"terrain": "meadow", "region": "Fens"}}, routes=[northward()])


def leading_to(name, **when):
    return {"name": name, "when": when, "rows": [{"text": name, "table": "Beasts"}]}


def beasts(text, **when):
    return {"name": "Beasts", "rows": [{"text": text}], "when": when or None}


TWO_STEPS = [
    leading_to("Road", routes=["road", "track"]),
    leading_to("Wild", routes=["wild"]),
    leading_to("Fire", fire=True),
    leading_to("Dark", fire=False),
    beasts("hares"),
    beasts("eels", regions=["Fens"]),
    beasts("winter eels", regions=["Fens"], seasons=["winter"]),
]


def met(report):
    (event,) = events(report, "encountered")
    return event["encounter"]["what"]["text"]


def party(speed=10, **session):
    return Game(**{"map": MAP, "tables": TWO_STEPS, "party": band({"speed": speed})} | session)


@pytest.mark.parametrize(
    ("order", "season", "text"),
    [
        ({"direction": "n"}, "spring", "Road: eels"),
        ({"direction": "n"}, "winter", "Road: winter eels"),
        ({"direction": "n", "route": "wild"}, "spring", "Wild: eels"),
        ({"direction": "s"}, "winter", "Wild: hares"),
    ],
)
def test_the_way_chooses_a_table_and_the_place_chooses_among_those_of_one_name(order, season, text):
    assert met(party(season=season).do("move", BY_DAY, **order)) == text


@pytest.mark.parametrize(("camp", "text"), [({"fuel": True}, "Fire"), ({}, "Dark"), (None, "Dark")])
def test_in_camp_the_fire_counts_for_more_than_the_way(camp, text):
    game = party()
    game.move("n")
    assert met(game.do("end-day", {"encounter": [1]}, camp=camp)) == f"{text}: eels"


def test_a_search_is_off_the_road():
    game = party(40)
    game.move("n")
    assert met(game.do("search", BY_DAY)) == "Wild: eels"


def test_a_false_trail_is_truly_wild():
    game = party(map=land(routes=[northward("track")]))
    assert met(game.do("move", VEER_LEFT | BY_DAY, direction="n")) == "Wild: hares"


def test_a_roll_by_name_takes_the_table_for_the_place():
    game = party(start="0504")
    assert events(game.do("roll", table="Beasts"), "table_rolled")[0]["text"] == "eels"


def test_where_none_of_a_name_applies_the_first_is_rolled():
    tables = [
        leading_to("Any"),
        beasts("eels", regions=["Fens"]),
        beasts("goats", regions=["Fells"]),
    ]
    assert met(party(tables=tables).do("end-day", AT_NIGHT)) == "Any: eels"


def test_a_stateless_encounter_takes_the_way_and_the_fire():
    def text(**more):
        reply = ask("encounter", terrain="bog", force=True, tables=TWO_STEPS, **more)
        return reply["encounters"][0]["what"]["text"]

    assert text(route="track", region="Fens", fire=True) == "Road: eels"
    assert [text(times=["night"], fire=fire) for fire in (True, False)] == [
        "Fire: hares",
        "Dark: hares",
    ]


def test_tables_for_ways_and_fires_are_not_taken_for_unused():
    def unused(tables):
        report = party().do("tables", method="PUT", tables=tables)
        return [it["warning"]["table"] for it in events(report, "table_unused")]

    assert unused(TWO_STEPS) == []
    assert unused([*TWO_STEPS, one_row("Track", when={"routes": ["track"]})]) == ["Track"]


def test_a_row_that_names_its_own_table_means_the_next_of_that_name():
    tables = [beasts("hares"), leading_to("Beasts", terrains=["meadow"]) | {"use": "encounter"}]
    assert met(party(tables=tables).do("end-day", BY_DAY)) == "Beasts: hares"


def test_under_rules_that_take_the_first_of_a_name_the_others_stand_alone():
    first = house(encounters={"namesake_tables": "first"})
    game = party(ruleset=first, start="0504", tables=[*TWO_STEPS[2:4], *TWO_STEPS[4:6]])
    assert met(game.do("end-day", BY_DAY)) == "eels"
    assert met(game.do("end-day", BY_DAY)) == "Dark: hares"
