"""Dice as they are written: `2d6`, `d%`, `1d4+1d6`, `3d6-2`, `2d6x10`, `4dF`."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from hexmarch import limits

_TERM = r"(?:\d{0,7}d(?:\d{1,7}|%)|\d{1,7})"
_WHOLE = re.compile(
    rf"(?P<sum>{_TERM}(?:[+-]{_TERM}){{0,19}})(?:[x*\u00d7](?P<times>\d{{1,6}}))?", re.A
)
_FATE = re.compile(r"([+-]?)(?<!\w)(\d{1,7})df\b", re.A)
_PARTS = re.compile(r"([+-]?)(\d*)(?:d(\d+|%))?")


@dataclass(frozen=True, slots=True)
class Notation:
    text: str
    dice: tuple[int, ...]
    """The sides of each die; negative for a die that is subtracted."""
    bonus: int
    times: int
    subtracts: bool

    @property
    def least(self) -> int:
        return (sum(1 if sides > 0 else sides for sides in self.dice) + self.bonus) * self.times

    @property
    def most(self) -> int:
        return (sum(sides if sides > 0 else -1 for sides in self.dice) + self.bonus) * self.times


@lru_cache(maxsize=1024)
def parse(text: str) -> Notation:
    """Read dice notation, or raise ValueError. Fate dice are read as d3s: `4dF` is `4d3-8`."""
    tidy = re.sub(r"\s*([-+x*\u00d7])\s*", r"\1", text.strip().lower())
    tidy = _FATE.sub(_as_d3, tidy)
    whole = _WHOLE.fullmatch(tidy)
    if not whole or "d" not in tidy:
        raise ValueError(f"{text[:60]!r} is not dice notation such as 2d6 or 1d4+1.")
    dice: list[int] = []
    bonus = 0
    for sign, number, die in _PARTS.findall(whole["sum"]):
        if die:
            count, sides = int(number or 1), 100 if die == "%" else int(die)
            if not 0 < count <= limits.DICE_COUNT - len(dice):
                raise ValueError(f"A roll takes from 1 to {limits.DICE_COUNT} dice.")
            if not 0 < sides <= limits.DICE_SIDES:
                raise ValueError(f"A die has from 1 to {limits.DICE_SIDES:,} sides.")
            dice += [-sides if sign == "-" else sides] * count
        elif number:
            bonus += int(sign + number)
    written = re.sub(r"(?<!\d)d", "1d", tidy).replace("%", "100")
    return Notation(written, tuple(dice), bonus, int(whole["times"] or 1), min(dice) < 0)


def _as_d3(fate: re.Match[str]) -> str:
    sign, count = fate.groups()
    return f"{sign}{count}d3{'+' if sign == '-' else '-'}{2 * int(count)}"


@lru_cache(maxsize=256)
def ways_to_roll(dice: str, worth: tuple[int, ...] = ()) -> dict[int, int]:
    """How many of the equally likely throws give each total."""
    notation = parse(dice)
    ways = {notation.bonus: 1}
    for sides in notation.dice:
        values = worth or range(1, abs(sides) + 1)
        grown: Counter[int] = Counter()
        for total, throws in ways.items():
            for value in values:
                grown[total + (value if sides > 0 else -value)] += throws
        ways = grown
    return {total * notation.times: throws for total, throws in ways.items()}


DiceText = Annotated[
    str,
    StringConstraints(max_length=limits.NAME_LENGTH),
    AfterValidator(lambda text: parse(text).text),
]


def _check_small(dice: str) -> str:
    # Exact odds visit every total, so a ruleset's dice stay small.
    notation = parse(dice)
    if notation.least < 0 or notation.most > limits.RULE_DICE_TOTAL or notation.times != 1:
        raise ValueError(
            f"A ruleset's dice total from 0 to {limits.RULE_DICE_TOTAL}, unmultiplied."
        )
    return dice


RuleDice = Annotated[DiceText, AfterValidator(_check_small)]
