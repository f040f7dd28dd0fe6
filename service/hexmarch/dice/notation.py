"""Dice as they are written: `2d6`, `d%`, `1d4+1d6`, `3d6-2`, `2d6x10`, `4dF`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from hexmarch import limits
from hexmarch.fields import INPUT, Output, Whole

_TERM = r"(?:\d{0,7}d(?:\d{1,7}|%)|\d{1,7})"
_WHOLE = re.compile(
    rf"(?P<sum>{_TERM}(?:[+-]{_TERM}){{0,19}})(?:[x*\u00d7](?P<times>\d{{1,6}}))?", re.A
)
_FATE = re.compile(r"([+-]?)(?<!\w)(\d{1,7})df\b", re.A)
_PARTS = re.compile(r"([+-]?)(\d*)(?:d(\d+|%))?")


@dataclass(frozen=True, slots=True)
class Chance(Output):
    """A check happens when its die is at or under `x`."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    x: Annotated[int, Whole(0, 100)]
    sides: Annotated[int, Whole(1, 100)]

    def __post_init__(self) -> None:
        if self.x > self.sides:
            raise ValueError(f"A chance cannot be {self}.")

    def __str__(self) -> str:
        return f"{self.x}-in-{self.sides}"

    def shifted(self, pips: int) -> "Chance":
        """This chance with pips added, kept between never and always."""
        return _chance(min(max(self.x + pips, 0), self.sides), self.sides) if pips else self

    def with_pips(self, x: int | None) -> "Chance":
        """`x` on the same die, if it is given."""
        return self if x is None else self.shifted(x - self.x)


_chance = lru_cache(maxsize=256)(Chance)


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


DiceText = Annotated[
    str,
    StringConstraints(max_length=limits.NAME_LENGTH),
    AfterValidator(lambda text: parse(text).text),
]
