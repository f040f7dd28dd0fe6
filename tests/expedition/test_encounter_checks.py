"""Encounter checks at their times of day, and the tables that they draw on."""

import pytest

from tests.support.core import Game
from tests.support.parties import events, walkers
from tests.support.rules import (
    DH,
    DW,
    LEFT_45,
    MISHAP,
    after,
    both,
    failing,
    house,
    land,
    left,
    northward,
    one_row,
    x_in,
)

ALL_SIX = ["morning", "noon", "evening", "night", "midnight", "pre_dawn"]
ALERT = {"surprise_party": [6], "surprise_foes": [6]}
FIRST_HITS = {"encounter": [1] + [6] * 20, "table": [1]}


def times(report):
    return [check["time"] for check in events(report, "encounter_checked")]


def met(report):
    return [event["encounter"] for event in events(report, "encountered")]


def texts(report):
    return [encounter["what"]["text"] for encounter in met(report)]


@pytest.mark.parametrize(("speed", "steps"), [(40, 2), (25, 2), (20, 1), (45, 3)])
def test_dolmenwoods_daytime_check_falls_at_half_the_points_rounded_up(speed, steps):
    party = Game(party=walkers(speed))
    made = [times(party.do("move", direction="n")) for _ in range(steps)]
    assert made == [[]] * (steps - 1) + [["day"]]
    assert times(party.do("search")) == []
    assert times(party.do("end-day")) == ["night"]


def test_if_the_party_stops_sooner_it_falls_then():
    party = Game()
    party.move()
    assert times(party.do("end-day")) == ["day", "night"]


@pytest.mark.parametrize(
    ("at", "expected"), [("start", [["day"], [], ["night"]]), ("end", [[], [], ["day", "night"]])]
)
def test_it_may_fall_at_the_start_or_the_end_instead(at, expected):
    party = Game(ruleset=house(encounters={"times": {"day": {"at": at}}}))
    day = party.do("start-day"), party.do("move", path=["0504", "0503"]), party.do("end-day")
    assert [times(report) for report in day] == expected


def test_it_goes_by_the_class_of_the_hex_on_roads_too():
    party = Game(map=land(hexes={"0503": "swamp"}, routes=[northward()]))
    report = party.do("move", path=["0504", "0503"])
    assert events(report, "encounter_checked")[0]["chance"] == x_in(3, 6)


def test_dungeon_hours_checks_at_the_start_at_half_and_at_the_end():
    party = Game(ruleset=DH, map=land("open_forest"))
    assert times(party.do("start-day")) == ["morning"]
    assert [times(party.do("move", direction="n")) for _ in range(3)] == [[], ["noon"], []]
    assert times(party.do("end-day")) == ALL_SIX[2:]


def test_each_goes_by_the_kind_and_population_of_the_hex_then_occupied():
    hexes = {
        "0505": {"terrain": "plain", "population": "dense"},
        "0503": {"terrain": "hills", "population": "patrolled"},
        "0502": "desert",
    }
    party = Game(ruleset=DH, map=land(hexes=hexes))
    day = party.do("move", path=["0504", "0503", "0502"]), party.do("end-day")
    checks = [check for report in day for check in events(report, "encounter_checked")]
    assert [(check["time"], check["chance"]["sides"]) for check in checks] == [
        ("morning", 20),
        ("noon", 12),
        ("night", 10),
        ("pre_dawn", 10),
    ]


@pytest.mark.parametrize(("mules", "checks"), [(48, 3), (49, 6)])
def test_more_than_100_creatures_counting_animals_have_all_six(mules, checks):
    sheet = walkers(mounted=True, followers=50, pack_animals=mules)
    assert len(times(Game(ruleset=DH, party=sheet).do("end-day"))) == checks


@pytest.mark.parametrize(("ruleset", "due"), [(DW, ["day", "night"]), (DH, ALL_SIX)])
def test_rest_days_have_their_checks_too(ruleset, due):
    assert times(Game(ruleset=ruleset, map=land("forest")).do("rest", days=2)) == due * 2


@both
def test_a_house_rule_spares_rest_days_every_check(ruleset):
    party = Game(ruleset=house(ruleset, encounters={"on_rest_days": False}))
    assert times(party.do("rest")) == []


@both
def test_a_path_pauses_at_an_encounter_and_may_go_on(ruleset):
    party = Game(ruleset=ruleset, map=land("hills"))
    report = party.do("move", FIRST_HITS, path=["0504", "0503", "0502"])
    assert (report["referee"]["arrived"], report["referee"]["stopped_by"]) == (False, "encounter")
    assert (after(report)["position"], left(after(report))) == ("0503", 4)
    assert party.do("move", to="0502")["referee"]["arrived"]


def test_a_morning_encounter_comes_before_the_first_step():
    report = Game(ruleset=DH).do("move", FIRST_HITS, direction="n")
    assert (after(report)["position"], report["referee"]["stopped_by"]) == ("0505", "encounter")


def test_a_dolmenwood_encounter_is_closer_in_the_days_fog():
    party = Game()
    party.do("start-day", weather={"poor_visibility": True})
    dice = FIRST_HITS | ALERT | {"distance": [3, 4], "reaction": [1, 1]}
    (found,) = met(party.do("end-day", dice))
    assert (found["distance"]["feet"], found["reaction"]["attitude"]) == (105, "attacks")


def test_a_dungeon_hours_encounter_goes_by_the_hexs_kind_and_by_surprise():
    dice = FIRST_HITS | ALERT | {"surprise_foes": [2], "distance": [2, 2, 2, 1, 1, 1]}
    (found,) = met(Game(ruleset=DH, map=land("forest")).do("start-day", dice))
    assert (found["distance"]["value"], found["confrontation"]) == (1, True)
    assert (found["surprise"]["free_segments"], found["surprise"]["free_side"]) == (2, "party")


@both
@pytest.mark.parametrize(("secrecy", "told"), [("secret", False), ("open", True)])
def test_players_learn_of_an_encounter_but_its_details_only_in_open_play(ruleset, secrecy, told):
    party = Game(ruleset=ruleset, secrecy=secrecy, tables=[one_row("Owlbears")])
    report = party.do("end-day", FIRST_HITS)
    assert len(events(report, "encounter", "player")) == 1
    assert ("Owlbears" in str(report["player"])) is told


@pytest.mark.parametrize(
    ("ruleset", "face", "expected"), [(DH, 1, "Here"), (DH, 2, "There"), (DW, 2, "Here")]
)
def test_a_dungeon_hours_border_camp_has_one_set_of_checks_and_either_hexs_table(
    ruleset, face, expected
):
    tables = [one_row("Here"), one_row("There", when={"hexes": ["0504"]})]
    map = land(hexes={"0504": "forest"})
    party = Game(ruleset=ruleset, party=walkers(10), map=map, tables=tables)
    party.move()
    night = party.do("end-day", FIRST_HITS | {"border": [face]}, stop_for=[])
    assert texts(night) == [expected]
    assert times(night) == (["evening", "midnight"] if ruleset == DH else ["night"])


@both
def test_the_most_specific_of_a_sessions_tables_wins(ruleset):
    tables = [
        one_row("anywhere"),
        one_row("day", when={"time": "day"}),
        one_row("season", when={"seasons": ["autumn"]}),
        one_row("terrain", when={"terrains": ["meadow"]}),
        one_row("region", when={"regions": ["Vale"]}),
        one_row("hex", when={"hexes": ["0505"]}),
    ]
    elsewhere = [
        one_row("wrong", when={"hexes": ["0505"], **other})
        for other in ({"time": "night"}, {"seasons": ["spring"]}, {"regions": ["Fen"]})
    ]
    map = land(hexes={"0505": {"terrain": "meadow", "region": "Vale"}})
    party = Game(ruleset=ruleset, map=map, season="autumn")
    while tables:
        party.do("tables", method="PUT", tables=elsewhere + tables)
        assert texts(party.do("rest", FIRST_HITS, stop_for=[])) == [tables.pop()["name"]]


@pytest.mark.parametrize(("ruleset", "expected"), [(DW, "DN"), (DH, "DDDNNN")])
def test_night_tables_serve_from_nightfall(ruleset, expected):
    tables = [one_row("D", when={"time": "day"}), one_row("N", when={"time": "night"})]
    party = Game(ruleset=ruleset, map=land("forest"), tables=tables)
    assert texts(party.do("rest", {"encounter": [1] * 6}, stop_for=[])) == list(expected)


def test_a_lost_party_meets_what_lives_in_its_true_hex():
    tables = [one_row(hex, when={"hexes": [hex]}) for hex in ("0404", "0504")]
    party = Game(tables=tables)
    party.move("n", failing(LEFT_45))
    assert texts(party.do("end-day", FIRST_HITS)) == ["0404"]


@both
def test_a_sessions_tables_may_replace_the_weather_and_the_mishaps(ruleset):
    sky = {"name": "Sky", "use": "weather", "rows": [{"text": "Ash", "impeded": True}]}
    party = Game(ruleset=ruleset, tables=[sky, one_row("Quicksand", use="mishap")])
    report = party.do("move", failing(MISHAP) | {"weather": []}, direction="n")
    assert (after(report)["weather"]["description"], left(after(report))) == ("Ash", 4)
    report = party.do("end-day")
    assert events(report, "mishap_suffered")[0]["what"]["text"] == "Quicksand"
    assert met(party.do("end-day", FIRST_HITS))[0]["what"]["table"].startswith("Hexmarch ")


@both
def test_a_schedule_takes_the_place_of_the_usual_checks_on_its_days(ruleset):
    party = Game(ruleset=ruleset, map=land("forest"))
    rolled = party.do("schedule", {"encounter": [3, 2, 6]}, days=3)
    assert after(rolled)["scheduled_encounters"] == [2]
    assert rolled["player"]["events"] == []
    days = party.do("rest", {"encounter": [1] * 20}, days=3, stop_for=[])
    assert [(e["day"], e["cause"]) for e in events(days, "encountered")] == [(2, "schedule")]
    assert times(days) == []
    assert times(party.do("rest"))


def test_a_schedule_rolled_during_a_day_begins_on_the_morrow():
    party = Game()
    party.do("start-day")
    rolled = party.do("schedule", {"encounter": [3, 3]}, terrains=["swamp", "meadow"])
    assert after(rolled)["scheduled_encounters"] == [2]
    assert times(party.do("end-day")) == ["day", "night"]


def test_the_referee_may_state_surprise_on_a_command():
    dice = {"encounter": [1, 6], "table": [1], "surprise_foes": [6]}
    report = Game().do("end-day", dice, surprise={"party": True})
    (met,) = events(report, "encountered")
    assert met["encounter"]["surprise"] == {"party": True, "foes": False}
    assert "surprise_party" not in [roll["purpose"] for roll in report["referee"]["rolls"]]
