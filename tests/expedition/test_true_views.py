"""The views, `options` and the summaries say what is so, at the moment that it matters."""

import pytest

from hexmarch.errors import Invalid
from tests.support.core import Game, ask
from tests.support.parties import events, walkers
from tests.support.rules import DH, after, band, house, land, one_row

FIGHT = {"encounter": [1]}
WATCHES = {"fuel": True, "watches": ["ada", "bo", "cy", "di"]}


def test_a_fight_on_the_weekly_rest_finds_the_party_rested_and_with_no_points_to_spend():
    game = Game()
    game.do("travel", goal="0540", max_days=6, stop_for=[])
    game.do("rest", FIGHT)
    for view in game.view, game.player_view:
        assert (view["party"]["exhaustion"], view["travel_points"]["remaining"]) == (0, 0)
    assert game.get("/options")["finishes_night_first"]
    game.do("end-day")
    assert not game.get("/options")["finishes_night_first"]


@pytest.mark.parametrize(
    ("command", "order"),
    [("move", {"direction": "n"}), ("search", {}), ("spend", {"travel_points": 1})],
)
def test_a_morning_that_brings_no_points_is_played_and_stops_the_order(command, order):
    sky = {
        "name": "Sky",
        "use": "weather",
        "rows": [{"text": "Mud", "impeded": True}, {"text": "Sun"}],
    }
    game = Game(party=walkers(10), tables=[sky])
    report = game.do(command, {"weather": [1]}, **order)
    assert (report["referee"]["stopped_by"], after(report)["weather"]["impeded"]) == (
        "no_points_left",
        True,
    )
    assert not game.get("/options")["moves"][0]["allowed"]
    assert game.refused(command, **order) == "no_points_left"


def test_a_party_at_speed_0_cannot_travel():
    assert Game(party=walkers(0)).refused("travel", goal="0509") == "no_points_left"


@pytest.mark.parametrize("seed", "abcdefgh")
def test_the_encounters_of_one_night_fall_in_its_watches_in_order(seed):
    game = Game(ruleset=DH, map=land("forest"), party=band({}, {}, {}, {}, camp=WATCHES), seed=seed)
    met = events(game.do("end-day", {"encounter": [1] * 6}, stop_for=[]), "encountered")
    watches = [it["watch"]["number"] for it in met if "watch" in it]
    assert (len(watches), watches) == (3, sorted(watches))


@pytest.mark.parametrize(("darkness", "table"), [(False, "Larks"), (True, "Owls")])
@pytest.mark.parametrize("steps", [1, 2], ids=["at the halt", "on the march"])
def test_a_march_in_darkness_draws_on_the_nights_tables(darkness, table, steps):
    game = Game(
        tables=[one_row("Larks", when={"time": "day"}), one_row("Owls", when={"time": "night"})]
    )
    reports = [game.do("move", FIGHT, path=["0504", "0503"][:steps], darkness=darkness)]
    reports.append(game.do("end-day", FIGHT))
    assert events(reports[2 - steps], "encountered")[0]["encounter"]["what"]["table"] == table


def test_an_undo_names_all_that_it_takes_back():
    game = Game()
    game.do("end-day", {"encounter": [6, 1]})
    game.do("move", path=["0504", "0503"])
    told = "The referee takes back the end of day 1, the start of day 2 and the move to 0503."
    assert [side["summary"] for side in game.do("undo").values()] == [told, told]


def test_stating_todays_weather_never_ends_a_night():
    game = Game()
    game.do("end-day", {"encounter": [6, 1]})
    view = after(game.do("adjust", reason="A squall", weather={"description": "Hail"}))
    assert (view["day"], view["phase"], view["weather"]["description"]) == (1, "dawn", "Hail")


def test_a_patch_that_changes_a_look_ups_dice_replaces_its_rows():
    rules = house(weather={"spring": {"dice": "1d6", "rows": {"1-6": {"description": "Drizzle"}}}})
    skies = [ask("weather", {"weather": [n]}, season="spring", ruleset=rules) for n in range(1, 7)]
    assert {it["description"] for it in skies} == {"Drizzle"}


def test_a_weekday_that_is_not_the_dates_is_refused():
    date = {"year": 1089, "month": 1, "day": 1}
    game = Game(date=date | {"weekday": "colly"})
    assert game.refusal("adjust", reason="Time", date=date | {"weekday": "Moot"}).faults == [
        ("/date/weekday", "That day is a Colly, and is not a Moot.")
    ]
    with pytest.raises(Invalid, match="Colly"):
        Game(date=date | {"weekday": "Moot"})


def test_low_rations_pause_a_journey_once_until_the_party_has_enough_again():
    game = Game(party=walkers(rations=2))
    orders = {"goal": "0599", "stop_for": ["low_rations"], "max_days": 4}

    def stop():
        return game.do("travel", **orders)["referee"]["stopped_by"]

    assert [stop(), stop()] == ["low_rations", "max_days"]
    game.do("party", method="PATCH", rations=2)
    assert stop() == "low_rations"
