import pytest

from hexmarch.dice.checks import Chance
from hexmarch.dice.notation import parse


@pytest.mark.parametrize(
    ("written", "text", "least", "most"),
    [
        ("2d6", "2d6", 2, 12),
        ("D20", "1d20", 1, 20),
        ("d%", "1d100", 1, 100),
        (" 1d4 + 1d6 ", "1d4+1d6", 2, 10),
        ("3d6-2", "3d6-2", 1, 16),
        ("1d6-1d4", "1d6-1d4", -3, 5),
        ("2d6 x 30", "2d6x30", 60, 360),
        ("4dF", "4d3-8", -4, 4),
        ("1d6 - 2dF + 1", "1d6-2d3+4+1", 0, 9),
    ],
)
def test_dice_are_read_as_people_write_them(written, text, least, most):
    dice = parse(written)
    assert (dice.text, dice.least, dice.most) == (text, least, most)


@pytest.mark.parametrize(
    "written", ["", "7", "d", "2d", "0d6", "1d0", "101d6", "60d6+60d6", "1d1000001", "2 d6", "1d6+"]
)
def test_what_is_not_dice_is_refused(written):
    with pytest.raises(ValueError, match=r"notation|from 1 to"):
        parse(written)


@pytest.mark.parametrize(("pips", "x"), [(-5, 0), (-1, 1), (0, 2), (3, 5), (9, 6)])
def test_a_chance_stays_between_never_and_always(pips, x):
    assert Chance(2, 6).shifted(pips) == Chance(x, 6)
