"""An encounter now, timers of hours, and rumours and maps for the players."""

import pytest

from hexmarch import limits
from hexmarch.atlas.grid import within
from tests.support.core import Game
from tests.support.parties import VEER_LEFT, events, walkers
from tests.support.rules import DH, after, both, house, land, northward, one_row, purposes

SILENCE = {"summary": "", "events": [], "elapsed_seconds": 0}
TOWN = {"terrain": "bog", "name": "Oxcombe", "settlement": True, "features": [{"name": "Inn"}]}
IN_TOWN = one_row("A pedlar", when={"settlement": True})
BY_TIME = [one_row("Larks", when={"time": "day"}), one_row("Owls", when={"time": "night"})]


def met(report):
    return [it["encounter"]["what"]["text"] for it in events(report, "encountered")]


def test_a_check_now_that_misses_tells_the_referee_alone_and_starts_no_day():
    report = Game(map=land("bog")).do("encounter", {"encounter": [3]})
    assert report["referee"]["summary"] == "During the day, at 2-in-6: all quiet."
    assert (report["player"], after(report)["phase"]) == (SILENCE, "morning")


def test_a_check_now_that_hits_is_an_encounter_which_can_be_revealed():
    game = Game(map=land("bog"), tables=BY_TIME)
    report = game.do("encounter", {"encounter": [2]})
    assert (met(report), report["referee"]["stopped_by"]) == (["Larks"], "encounter")
    assert events(report, "encounter", "player")[0]["details"] is None
    assert "arks" in game.do("reveal", encounter="latest")["player"]["summary"]


def test_a_forced_encounter_needs_no_check_and_may_be_by_night():
    report = Game(tables=BY_TIME).do("encounter", force=True, night=True, surprise={"party": True})
    assert (met(report), "encounter" in purposes(report)) == (["Owls"], False)
    assert events(report, "encountered")[0]["encounter"]["surprise"]["party"]


@pytest.mark.parametrize(("tables", "chance"), [([], 1), ([IN_TOWN], 2)])
def test_a_check_now_goes_by_the_true_hex_or_by_a_settlements_own_table(tables, chance):
    hexes = {"0505": TOWN | {"terrain": "meadow"}, "0404": "swamp"}
    game = Game(map=land(hexes=hexes), tables=tables)
    in_town = events(game.do("encounter"), "encounter_checked")[0]["chance"]["x"]
    game.move("n", VEER_LEFT)
    assert (in_town, events(game.do("encounter"), "encounter_checked")[0]["chance"]["x"]) == (
        chance,
        3,
    )


def test_an_encounter_now_leaves_a_paused_night_and_its_clock_where_they_are():
    game = Game(ruleset=DH, tables=BY_TIME, party=walkers(camp={"watches": ["ada"]}))
    paused = after(game.do("end-day", {"encounter": [6, 1]}))
    report = game.do("encounter", force=True)
    assert (met(report), events(report, "encountered")[0]["watch"]["name"]) == (["Owls"], "Ada")
    assert [after(report)[it] for it in ("phase", "clock_seconds")] == [
        "dawn",
        paused["clock_seconds"],
    ]


@both
def test_an_encounter_now_shifts_no_other_dice(ruleset):
    def rolls(asks):
        game, thrown = Game(ruleset=ruleset, map=land("swamp")), []
        for command, body in [("move", {"direction": "n"}), ("end-day", {"stop_for": []})] * 8:
            for now in asks:
                game.do("encounter", False, **now)
            thrown += game.do(command, False, **body)["referee"]["rolls"]
        return thrown

    assert rolls([{}, {"force": True}]) == rolls([])


def test_a_timer_of_hours_ends_with_the_step_in_which_the_clock_passes_them():
    game = Game()
    game.move()
    view = after(game.do("timers", name="Light", hours=3, public=True))
    assert view["timers"] == [{"name": "Light", "days_left": 1, "minutes_left": 180}]
    assert game.move()["timers"][0]["minutes_left"] == 60
    report = game.do("move", direction="n")
    assert (after(report)["timers"], report["player"]["summary"][:19]) == (
        [],
        "Time is up: Light. ",
    )


def test_a_timer_of_hours_runs_through_nights_and_renumbered_days():
    game = Game()
    game.do("timers", name="Ward", hours=26)
    game.do("end-day")
    view = after(game.do("adjust", reason="Mistake", day=40))
    assert view["secret_timers"][0]["minutes_left"] == 120
    report = game.do("move", direction="n")
    assert events(report, "timer_ended") and not events(report, "timer_ended", "player")


@pytest.mark.parametrize(("hours", "has_ended"), [(17, True), (19, False)])
def test_a_nights_encounter_finds_ended_only_the_timers_that_the_clock_has_passed(hours, has_ended):
    game = Game()
    game.do("timers", name="Light", hours=hours, public=True)
    report = game.do("end-day", {"encounter": [6, 1]})
    told = [it["type"] for it in report["player"]["events"]]
    assert (after(report)["clock_seconds"], told[-1]) == (18 * 3600, "encounter")
    assert ("timer_ended" in told) == has_ended


def test_a_public_timer_of_hours_can_pause_a_journey_in_the_middle_of_a_day():
    game = Game()
    game.do("timers", name="Haste", hours=4, public=True)
    report = game.do("travel", goal="0500", stop_for=["timer"])
    assert (report["referee"]["stopped_by"], after(report)["position"]) == ("timer", "0503")


def test_a_timer_that_ends_in_the_night_is_told_before_the_waking():
    game = Game(party=walkers(camp={}))
    game.do("timers", name="Light", hours=1, public=True)
    told = [it["type"] for it in game.do("end-day")["player"]["events"]]
    assert told[-2:] == ["timer_ended", "slept"]


def test_a_timer_may_repeat():
    game = Game()
    game.do("timers", name="Tithe", days=2, repeat=True)
    game.do("timers", name="Bell", hours=5, repeat=True)
    report = game.do("rest", days=5)
    ended = events(report, "timer_ended")
    assert [it["day"] for it in ended if it["name"] == "Tithe"] == [2, 4]
    assert sum(it["repeats"] for it in ended if it["name"] == "Bell") == 24
    assert after(report)["secret_timers"] == [
        {"name": "Tithe", "days_left": 1, "repeat_days": 2},
        {"name": "Bell", "days_left": 1, "minutes_left": 300, "repeat_hours": 5},
    ]
    assert "Tithe" in report["referee"]["summary"] and "Bell" not in report["referee"]["summary"]
    assert len(after(game.do("timers", name="Bell", hours=0))["secret_timers"]) == 1


def test_a_timer_of_days_outlasts_a_march_that_takes_the_whole_day():
    game = Game(ruleset=house(points={"moving_hours": 24, "day_hours": 24}))
    game.do("timers", name="Curse", days=1)
    assert after(game.do("spend", travel_points=8))["secret_timers"]


@pytest.mark.parametrize("length", [{}, {"days": 1, "hours": 1}])
def test_a_timer_has_days_or_hours(length):
    assert "exactly one" in Game().refusal("timers", name="Light", **length).detail


def test_reveal_may_show_the_terrain_alone_of_a_list_a_radius_or_the_whole_map():
    def shown(**which):
        game = Game(map=land(hexes={"0503": TOWN, "2020": "hills"}, routes=[northward()]))
        report = game.do("reveal", terrain_only=True, **which)
        hexes = game.chart["hexes"]
        assert hexes.pop("0505")["visited"]
        assert {name for name, value in hexes["0503"].items() if value} == {"terrain"}
        return hexes.keys(), report["player"]["summary"]

    assert shown(hex="0503") == ({"0503"}, "The map now shows 0503: bog.")
    assert shown(hexes=["0503", "0909", "0503"])[0] == {"0503", "0909"}
    assert shown(whole_map=True) == ({"0503", "2020"}, "The map now shows the terrain of 2 hexes.")
    assert shown(hex="0503", radius=2)[0] == set(within("even_q", "0503", 2)) - {"0505"}


def test_an_area_may_be_revealed_in_full_and_have_gaps_but_a_named_hex_must_be_on_the_map():
    game = Game(map={"hexes": {"0505": {"terrain": "bog"}, "0503": TOWN}})
    assert "0909" in game.refusal("reveal", hexes=["0503", "0909"]).detail
    assert game.refused("reveal", hex="2020", radius=3) == "nothing_to_reveal"
    game.do("reveal", hex="0505", radius=limits.REVEAL_RADIUS)
    assert [it["features"] for it in game.chart["hexes"].values()] == [["Inn"], []]


def test_a_hex_with_no_terrain_is_revealed_whole_though_it_has_been_seen():
    game = Game(sight=1, map=land(hexes={"0504": {"name": "The Wall", "impassable": True}}))
    summary = game.do("reveal", hex="0504")["player"]["summary"]
    assert summary == "The map now shows 0504: The Wall, impassable."
    assert game.chart["hexes"]["0504"]["name"] == "The Wall"


def test_a_map_bought_by_a_lost_party_survives_its_correction_and_leaves_its_steps_as_drawn():
    game = Game(map=land(hexes={"0504": "hills", "0403": "bog"}))
    game.move("n", VEER_LEFT)
    game.do("reveal", hex="0505", radius=2, terrain_only=True)
    assert game.chart["hexes"]["0504"]["terrain"] == "meadow"
    game.do("adjust", reason="The sun comes out", lost=False)
    hexes = game.chart["hexes"]
    assert [(hexes[id]["terrain"], hexes[id]["visited"]) for id in ("0504", "0403", "0404")] == [
        ("hills", False),
        ("bog", False),
        ("meadow", True),
    ]


def test_the_players_may_be_given_a_roll_without_its_secret_or_a_note_with_no_hex():
    rows = [{"text": "The miller pays for eels", "secret": "He lies"}]
    game = Game(tables=[{"name": "False rumours", "use": "nested", "rows": rows}])
    assert game.refused("reveal", roll="latest") == "nothing_to_reveal"
    number = events(game.do("roll", table="False rumours"), "table_rolled")[0]["roll_number"]
    for which in {"roll": number}, {"roll": "latest"}, {"note": "The miller pays for eels"}:
        told = game.do("reveal", **which)["player"]
        assert told["summary"] == "The party learns: The miller pays for eels."
        assert "lies" not in str(told) and "False" not in told["summary"]
        game.do("undo")
    assert "miller" not in str(game.get("/player/events"))


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"note": " "},
        {"radius": 1, "note": "Geese"},
        {"terrain_only": True, "encounter": 1},
        {"hex": "0505", "whole_map": True},
        {"hexes": ["0505"], "feature": "Inn"},
        {"hex": "0505", "radius": limits.REVEAL_RADIUS + 1},
    ],
)
def test_a_reveal_that_is_unclear_or_too_wide_is_refused(body):
    assert Game().refused("reveal", **body) == "invalid_input"
