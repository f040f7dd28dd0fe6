"""A check: dice against a target. An x-in-6 chance is its short form."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Discriminator, Tag

from hexmarch import limits
from hexmarch.dice.notation import RuleDice, parse, ways_to_roll
from hexmarch.fields import INPUT, Output, Whole

_MOST_DICE = 10
_Total = Annotated[int, Whole(-(10**9), 10**9)]


@dataclass(frozen=True, slots=True)
class Chance(Output):
    """`x` ways in `sides`. As a check, it comes up when its die is at or under `x`."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    x: Annotated[int, Whole(0, limits.CHANCE_SIDES)]
    sides: Annotated[int, Whole(1, limits.CHANCE_SIDES)]

    def __post_init__(self) -> None:
        if self.x > self.sides:
            raise ValueError(f"A chance cannot be {self}.")

    def __str__(self) -> str:
        return f"{self.x}-in-{self.sides}"

    @classmethod
    def of(cls, ways: int, out_of: int) -> "Chance":
        """As counted, or for very many ways the nearest chance that has few enough sides."""
        if out_of <= limits.CHANCE_SIDES:
            return cls(ways, out_of)
        return cls(
            *Fraction(ways, out_of).limit_denominator(limits.CHANCE_SIDES).as_integer_ratio()
        )

    @property
    def chance(self) -> "Chance":
        return self

    @property
    def in_full(self) -> "DiceCheck":
        return _in_full(self.x, self.sides)

    def shifted(self, pips: int) -> "Chance":
        """This chance with pips added, kept between never and always."""
        return _chance(min(max(self.x + pips, 0), self.sides), self.sides) if pips else self

    def with_pips(self, x: int | None) -> "Chance":
        """`x` on the same die, if it is given."""
        return self if x is None else self.shifted(x - self.x)


_chance = lru_cache(maxsize=256)(Chance)


class Outcome(NamedTuple):
    came_up: bool
    is_lowest: bool = False
    """The dice show the least that they can, as a natural 1 does."""
    is_highest: bool = False


@dataclass(frozen=True, slots=True)
class DiceCheck(Output):
    """Dice against a target. Give one of `at_least` and `under`."""

    __pydantic_config__ = Output.__pydantic_config__ | INPUT

    dice: RuleDice = "1d20"
    at_least: _Total | None = None
    """It comes up on this total or more."""
    under: _Total | None = None
    """It comes up on a total under this, as getting lost does under a navigation DC."""
    bonus: _Total = 0
    """Added to the total."""
    keep: Literal["higher", "lower"] | None = None
    """The dice are thrown twice, and this total is kept."""

    def __post_init__(self) -> None:
        if (self.at_least is None) == (self.under is None):
            raise ValueError("A check needs one of at_least and under.")
        if len(parse(self.dice).dice) > _MOST_DICE:
            raise ValueError(f"A check takes at most {_MOST_DICE} dice.")

    def __str__(self) -> str:
        return _describe(self)

    def comes_up(self, rolled: int) -> bool:
        if self.under is not None:
            return rolled + self.bonus < self.under
        return rolled + self.bonus >= (self.at_least or 0)

    def outcome(self, rolled: int) -> Outcome:
        least, most = _ends(self.dice)
        return Outcome(self.comes_up(rolled), rolled == least, rolled == most)

    @property
    def chance(self) -> Chance:
        """The odds that it comes up."""
        return _odds(self)

    @property
    def in_full(self) -> "DiceCheck":
        return self

    @property
    def sides(self) -> int:
        """How many totals the dice can give."""
        least, most = _ends(self.dice)
        return most - least + 1

    @property
    def x(self) -> int:
        """How many of those totals come up, with no bonus."""
        least, most = _ends(self.dice)
        return most - (self.at_least or 0) + 1 if self.under is None else self.under - least

    def shifted(self, pips: int) -> "DiceCheck":
        """This check with its target moved, so that it comes up on `pips` more totals."""
        if self.under is not None:
            return replace(self, under=self.under + pips)
        return replace(self, at_least=(self.at_least or 0) - pips)

    def with_pips(self, x: int | None) -> "DiceCheck":
        """This check with its target moved so that `x` totals come up, if `x` is given."""
        return self if x is None else self.shifted(x - self.x)


def _form(check: Any) -> str:
    is_short = check.keys() & {"x", "sides"} if isinstance(check, dict) else type(check) is Chance
    return "<chance>" if is_short else "<check>"


AnyCheck = Annotated[
    Annotated[Chance, Tag("<chance>")] | Annotated[DiceCheck, Tag("<check>")], Discriminator(_form)
]


@lru_cache(maxsize=1024)
def aided(check: AnyCheck, bonus: int, advantage: int, is_wanted: bool) -> AnyCheck:
    """`check` for one who has this bonus, and an `advantage` of 1 or a disadvantage of -1.

    They help whichever way the dice are read. `is_wanted` says whether to come up is a success.
    """
    if not (bonus or advantage):
        return check
    full = check.in_full
    upward = 1 if (full.under is None) == is_wanted else -1
    keep = ("higher" if advantage * upward > 0 else "lower") if advantage else full.keep
    return replace(full, bonus=full.bonus + bonus * upward, keep=keep)


def unless_short(check: AnyCheck | None) -> DiceCheck | None:
    """For a reply, whose `chance` already says all that there is to say of a short form."""
    return check if isinstance(check, DiceCheck) else None


@lru_cache(maxsize=256)
def _in_full(x: int, sides: int) -> DiceCheck:
    return DiceCheck(f"1d{sides}", under=x + 1)


@lru_cache(maxsize=256)
def _ends(dice: str) -> tuple[int, int]:
    return parse(dice).least, parse(dice).most


@lru_cache(maxsize=1024)
def _odds(check: DiceCheck) -> Chance:
    ways = ways_to_roll(check.dice)
    hits, out_of = sum(n for total, n in ways.items() if check.comes_up(total)), sum(ways.values())
    if not check.keep:
        return Chance.of(hits, out_of)
    needs_both = (check.keep == "higher") == (check.under is not None)
    return Chance.of(hits**2 if needs_both else out_of**2 - (out_of - hits) ** 2, out_of**2)


@lru_cache(maxsize=1024)
def _describe(check: DiceCheck) -> str:
    dice = f"{check.dice}{check.bonus:+}" if check.bonus else check.dice
    dice += f", the {check.keep} of two" if check.keep else ""
    target = f"{check.at_least} or more" if check.under is None else f"under {check.under}"
    return f"{check.chance} ({target} on {dice})"
