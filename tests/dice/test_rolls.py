from collections import Counter

import pytest

from hexmarch.dice.checks import Chance
from hexmarch.dice.purposes import RollNeeded
from hexmarch.dice.rolls import Rolling, SeededDice, TrialDice
from hexmarch.errors import Invalid

# What chi-squared exceeds one time in a thousand, by degrees of freedom.
UNLIKELY = {1: 10.83, 3: 16.27, 5: 20.52, 9: 27.88, 11: 31.26, 19: 43.82, 35: 66.62}


def is_fair(results, outcomes):
    counts = Counter(results)
    expected = counts.total() / outcomes
    spread = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == outcomes and spread < UNLIKELY[outcomes - 1]


def entered(mode="auto", **faces):
    return SeededDice("seed", Rolling(entered_rolls=faces, roll_mode=mode))


@pytest.mark.parametrize(
    ("seed", "day", "purpose", "notation", "faces"),
    [
        ("hexmarch", 0, "lost", "8d6", [1, 6, 3, 3, 2, 1, 3, 6]),
        ("hexmarch", 1, "lost", "8d6", [2, 1, 4, 4, 2, 3, 3, 6]),
        ("hexmarch", 1, "encounter", "6d20", [11, 14, 13, 19, 14, 4]),
        ("Hexmarch", 1, "lost", "8d6", [1, 1, 5, 4, 6, 5, 3, 2]),
        ("näbel 🎲", 2000, "table", "4d100", [62, 22, 2, 57]),
    ],
)
def test_seeded_faces_never_change(seed, day, purpose, notation, faces):
    """Stored campaigns and exports depend on these."""
    dice = SeededDice(seed)
    dice.set_day(day, {})
    dice.roll(purpose, notation)
    assert dice.rolls[0].faces == faces


@pytest.mark.parametrize("kind", [SeededDice, TrialDice])
@pytest.mark.parametrize("sides", [2, 4, 6, 10, 12, 20])
def test_every_face_is_as_likely_as_another(kind, sides):
    dice = kind("fair")
    assert is_fair((dice.roll("lost", f"1d{sides}") for _ in range(6000)), sides)


def test_the_first_rolls_of_like_seeds_are_fair():
    assert is_fair((SeededDice(str(n)).roll("lost", "1d6") for n in range(6000)), 6)


def test_one_purpose_says_nothing_of_another_on_the_same_day():
    dice, pairs = SeededDice("fair"), []
    for day in range(6000):
        dice.set_day(day, {})
        pairs.append((dice.roll("lost", "1d6"), dice.roll("encounter", "1d6")))
    assert is_fair(pairs, 36)


def test_a_trial_check_happens_as_often_as_its_chance():
    dice = TrialDice("fair")
    hits = sum(dice.check("lost", Chance(7, 10)) for _ in range(20_000))
    assert hits == pytest.approx(14_000, abs=220)


def test_a_roll_for_one_purpose_shifts_no_other():
    plain, busy = SeededDice("seed"), SeededDice("seed")
    busy.roll("weather", "9d6")
    assert plain.roll("lost", "1d1000000") == busy.roll("lost", "1d1000000")


def test_a_day_is_taken_up_where_it_was_left():
    whole, thrown = SeededDice("seed"), {}
    whole.set_day(3, {})
    expected = [whole.roll("search", "1d1000000") for _ in range(3)]
    found = []
    for _ in range(3):
        dice = SeededDice("seed")
        dice.set_day(3, thrown)
        found.append(dice.roll("search", "1d1000000"))
    assert found == expected
    assert len(set(found)) == 3


def test_entered_faces_are_used_in_order_and_the_rest_come_back():
    dice = entered(distance=[1, 2, 3, 4, 5], lost=[6])
    assert [dice.roll("distance", "2d6"), dice.roll("distance", "2d6")] == [3, 7]
    assert dice.unused() == {"distance": [5], "lost": [6]}
    assert {roll.source for roll in dice.rolls} == {"entered"}


def test_a_roll_entered_in_part_is_finished_by_the_seed():
    dice, seeded = entered(distance=[6]), SeededDice("seed")
    dice.roll("distance", "3d6")
    seeded.roll("distance", "3d6")
    assert dice.rolls[0].faces == [6, *seeded.rolls[0].faces[1:]]
    assert dice.rolls[0].source == "rolled"


def test_ask_mode_names_only_the_dice_still_missing():
    with pytest.raises(RollNeeded) as needed:
        entered("ask", mount_fall=[3]).roll("mount_fall", "1d4+1d6")
    assert (needed.value.purpose, needed.value.dice) == ("mount_fall", "1d6")


def test_an_impossible_face_is_pointed_at():
    with pytest.raises(Invalid) as refused:
        entered(mount_fall=[4, 6, 5, 1]).roll("mount_fall", "1d4+1d6+1d4")
    assert refused.value.faults[0][0] == "/entered_rolls/mount_fall/2"


@pytest.mark.parametrize(("face", "happens"), [(1, True), (2, True), (3, False)])
def test_a_check_happens_at_or_under_its_chance(face, happens):
    assert entered(lost=[face]).check("lost", Chance(2, 6)) is happens
