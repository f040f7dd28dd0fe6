"""Exact odds, found by playing a rule once for every way its dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from hexmarch import budget
from hexmarch.dice.notation import ways_to_roll
from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Output

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Probability(Output):
    """A probability, exactly and as a number."""

    exact: str
    """A fraction in lowest terms, such as `7/10`; `0/1` is never and `1/1` is always."""
    probability: float

    @classmethod
    def of(cls, odds: Fraction) -> "Probability":
        return cls(f"{odds.numerator}/{odds.denominator}", float(odds))


# The outcomes chosen so far, and the chance of that run of them as a numerator and denominator.
_Branch = tuple[tuple[Any, ...], int, int]


class _ForkingDice(Dice):
    """Dice that play one sequence of outcomes, and queue the alternatives in `later`."""

    def __init__(self, branch: _Branch, later: list[_Branch]) -> None:
        self.chosen, self.ways, self.out_of = branch
        self._later = later
        self._asked = 0

    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        return self._fork(dice, tuple(worth), int)

    def read(self, purpose: Purpose, dice: str, meaning: Callable[[int], T]) -> T:
        return self._fork(dice, (), meaning)

    def _fork(self, dice: str, worth: tuple[int, ...], meaning: Callable[[int], T]) -> T:
        if self._asked == len(self.chosen):
            outcomes: Counter[T] = Counter()
            for total, throws in ways_to_roll(dice, worth).items():
                outcomes[meaning(total)] += throws
            out_of = self.out_of * outcomes.total()
            *others, (self.chosen, self.ways, self.out_of) = [
                ((*self.chosen, outcome), self.ways * throws, out_of)
                for outcome, throws in outcomes.items()
            ]
            self._later += others
        outcome: T = self.chosen[self._asked]
        self._asked += 1
        return outcome


def exact_odds(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The probability of each result that `rule` can give."""
    odds: dict[T, Fraction] = defaultdict(Fraction)
    branches: list[_Branch] = [((), 1, 1)]
    while branches:
        budget.spend()
        dice = _ForkingDice(branches.pop(), branches)
        result = rule(dice)
        odds[result] += Fraction(dice.ways, dice.out_of)
    return dict(odds)
