"""One kind of check: dice against a target, with a bonus and an edge, and when it falls."""

from fractions import Fraction

import pytest

from tests.support.core import Game, ask
from tests.support.games import BASE, FIFTH, WATCHES
from tests.support.parties import events
from tests.support.rules import after, band, house, land, one_row, purposes, x_in

PACES = {
    "careful": {"cost": 12, "advantage": ["lore"]},
    "usual": {"cost": 6},
    "hasty": {"cost": 3, "disadvantage": ["lore"]},
}
CHECKS = [
    (x_in(2, 6), Fraction(1, 3), Fraction(1, 6)),
    ({"under": 11}, Fraction(1, 2), Fraction(9, 20)),
    ({"at_least": 16}, Fraction(1, 4), Fraction(1, 5)),
    ({"dice": "2d6", "under": 8}, Fraction(21, 36), Fraction(15, 36)),
    ({"dice": "1d100", "at_least": 61}, Fraction(2, 5), Fraction(39, 100)),
]


@pytest.mark.parametrize(("check", "plain", "with_a_bonus"), CHECKS)
def test_a_bonus_and_an_edge_help_whichever_way_the_dice_are_read(check, plain, with_a_bonus):
    rules = house(
        BASE,
        lost={"check": check, "skill": "lore"},
        paces=PACES,
        default_pace="usual",
        classes={"light": {"cost": 3}},
    )

    def odds(**how):
        answer = ask("lost-check/odds", ruleset=rules, terrain="plain", **how)
        return Fraction(answer["lost"]["exact"])

    assert (odds(), odds(bonus=1)) == (plain, with_a_bonus)
    assert (odds(pace="careful"), odds(pace="hasty")) == (plain**2, 1 - (1 - plain) ** 2)


def test_an_edge_is_one_roll_of_two_dice_whose_total_is_the_one_kept():
    answer = ask("lost-check", {"lost": [4, 17]}, ruleset=FIFTH, terrain="marsh")
    assert [(it["dice"], it["faces"], it["total"]) for it in answer["rolls"]] == [
        ("2d20", [4, 17], 17)
    ]
    assert (answer["check"]["keep"], answer["chance"]) == ("higher", x_in(196, 400))


def asked_for(game, command, answers, **body):
    """What a referee with real dice is asked, who gives these faces in turn."""
    entered, asked = {}, []
    for faces in answers:
        needed = game.refusal(command, False, roll_mode="ask", entered_rolls=entered, **body)
        asked.append(needed.referee_detail.partition(". ")[2])
        entered[needed.purpose] = entered.get(needed.purpose, []) + faces
    report = game.do(command, False, roll_mode="ask", entered_rolls=entered, **body)
    assert {it["source"] for it in report["referee"]["rolls"]} == {"entered"}
    return asked


def test_real_d20s_are_asked_for_as_the_table_reads_them():
    party = band({"bonuses": {"survival": 3, "constitution_save": 2}}, {})
    game = Game(ruleset=FIFTH, party=party, map=land("marsh"))
    game.do("start-day", forced_march=True)
    path = ["0504", "0503", "0502", "0501"]
    assert asked_for(game, "move", [[2, 12], [17], [9], [11], [10], [12]], path=path) == [
        "Roll 2d20 for whether the party gets lost: yes on 11 or less, keeping the higher.",
        "Roll 1d20 for whether there is an encounter (day): yes on 18 or more.",
        "Roll 1d20 for whether a member bears the hour's march (Ada): yes on 9 or more.",
        "Roll 1d20 for whether a member bears the hour's march (Bo): yes on 11 or more.",
        "Roll 1d20 for whether a member bears the hour's march (Ada): yes on 10 or more.",
        "Roll 1d20 for whether a member bears the hour's march (Bo): yes on 12 or more.",
    ]


def test_real_dice_are_asked_for_watch_by_watch():
    game = Game(ruleset=WATCHES, map=land("forest"))
    game.do("start-day")
    lost = "Roll 1d6 for whether the party gets lost: 2-in-6, so yes on 1 or 2."
    hazard = "Roll 1d6 for what befalls the party (watch)."
    assert asked_for(game, "move", [[6], [5]] * 2, direction="n") == [lost, hazard] * 2


def checked(times, **more):
    """Six hexes of plain a day, each of 80 minutes."""
    rules = house(
        BASE, points={"a_day": 36, **more}, encounters={"check": x_in(1, 6), "times": times}
    )
    return Game(ruleset=rules, start="0520", tables=[one_row("Orcs")])


def checks_by_step(game, purpose="encounter"):
    dice = {"lost": [6] * 9}
    steps = [purposes(game.do("move", dice, direction="n")).count(purpose) for _ in range(6)]
    return [*steps, purposes(game.do("end-day")).count(purpose)]


@pytest.mark.parametrize(
    ("when", "more", "expected"),
    [
        ({"at": "start"}, {}, [1, 0, 0, 0, 0, 0, 0]),
        ({"at": "half"}, {}, [0, 0, 1, 0, 0, 0, 0]),
        ({"at": "end"}, {}, [0, 0, 0, 0, 0, 0, 1]),
        ({"at": "hour", "hour": 2}, {}, [0, 1, 0, 0, 0, 0, 0]),
        ({"at": "hour", "hour": 8}, {}, [0, 0, 0, 0, 0, 1, 0]),
        ({"at": "hour", "hour": 10}, {}, [0, 0, 0, 0, 0, 0, 1]),
        ({"at": "watch"}, {"watch": 12}, [0, 1, 0, 1, 0, 1, 0]),
        ({"at": "hex"}, {}, [1, 1, 1, 1, 1, 1, 0]),
    ],
)
def test_an_encounter_check_falls_when_it_says(when, more, expected):
    assert checks_by_step(checked({"now": when}, **more)) == expected


@pytest.mark.parametrize(
    ("when", "more", "expected"),
    [
        ({"at": "day"}, {}, [1, 0, 0, 0, 0, 0, 0]),
        ({"at": "hour", "hours": [4]}, {}, [1, 0, 0, 1, 0, 0, 0]),
        ({"at": "watch"}, {"watch": 12}, [1, 0, 1, 0, 1, 0, 0]),
        ({"at": "hex"}, {}, [1, 1, 1, 1, 1, 1, 0]),
    ],
)
def test_a_lost_check_falls_when_it_says(when, more, expected):
    rules = house(BASE, points={"a_day": 36, **more}, lost={"check": x_in(1, 6), **when})
    assert checks_by_step(Game(ruleset=rules, start="0520"), "lost") == expected


def test_a_check_at_an_hour_that_the_party_does_not_march_to_falls_at_the_halt():
    game = checked({"noon": {"at": "hour", "hour": 6}})
    game.move()
    assert purposes(game.do("end-day")) == purposes(game.do("rest")) == ["encounter"]


def test_an_encounter_at_a_stated_hour_of_the_night_comes_at_that_hour():
    game = checked({"late": {"at": "hour", "hour": 21, "night": True}})
    assert game.do("end-day", {"encounter": [1]})["player"]["elapsed_seconds"] == 21 * 3600


def test_a_check_for_a_hex_holds_for_as_many_days_as_the_hex_takes():
    rules = house(BASE, points={"hex_miles": 60}, lost={"check": x_in(1, 6), "at": "hex"})
    game = Game(ruleset=rules)
    report = game.do("travel", {"lost": [1], "lost_direction": [1]}, goal="0504")
    assert (purposes(report).count("lost"), after(report)["day"]) == (1, 3)
    assert events(report, "moved")[0]["hex"] == "0404"
