"""What the stateless questions and their answers have in common."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from os import urandom
from typing import Any, Self, TypeVar

from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Roll, Rolling, SeededDice
from hexmarch.errors import Invalid, Refusal
from hexmarch.fields import Input, Name, Output
from hexmarch.rules.rulebook import DEFAULT_RULESET, RulesetChoice
from hexmarch.travel.words import listed

T = TypeVar("T")
_CACHE_SIZE = 1024
_SEED_BYTES = 16
_spare_seeds: list[str] = []


class Question(Input):
    ruleset: RulesetChoice = DEFAULT_RULESET
    """The id of a ruleset, or house rules."""


class Seeded(Rolling):
    seed: Name | None = None
    """The same request with the same seed gives the same reply."""


@dataclass(slots=True, kw_only=True)
class Resolution(Output):
    summary: str
    """The result in words, to read aloud."""
    explanation: list[str]
    """The steps that led to the result."""


@dataclass(slots=True, kw_only=True)
class RolledResolution(Resolution):
    seed: str = ""
    rolls: list[Roll] = field(default_factory=list)
    unused_rolls: dict[Purpose, list[int]] = field(default_factory=dict)

    def rolled_with(self, dice: SeededDice) -> Self:
        self.seed, self.rolls, self.unused_rolls = dice.seed, dice.rolls, dice.unused()
        return self


def memoized(cache: dict[Any, T], key: Hashable, compute: Callable[..., T], *arguments: Any) -> T:
    """Return `compute(*arguments)`, cached under `key`, which must determine the result.

    A `Ground` belongs to one ruleset, so in a key it stands for the rules, which cannot be hashed.
    """
    if (found := cache.get(key)) is None:
        if len(cache) >= _CACHE_SIZE:
            cache.clear()
        found = cache[key] = compute(*arguments)
    return found


def new_seed() -> str:
    return urandom(_SEED_BYTES).hex()


def dice_for(request: Seeded) -> SeededDice:
    """Dice with the request's seed, or else with a new one."""
    if not _spare_seeds:
        # One system call for each would be a tenth of a question.
        _spare_seeds.extend(urandom(256 * _SEED_BYTES).hex(" ", _SEED_BYTES).split())
    return SeededDice(request.seed or _spare_seeds.pop(), request)


def describe_roll(roll: Roll) -> str:
    """A roll as it lies on the table: `3d6 shows 2, 3 and 3`."""
    return describe_faces(roll.dice, *roll.faces)


@lru_cache(maxsize=1024)
def describe_faces(dice: str, *faces: int) -> str:
    return f"{dice} shows {listed([str(face) for face in faces])}"


@contextmanager
def pace_as_input() -> Iterator[None]:
    """Turn `cannot_push` into invalid input: with no session, no change of state could mend it."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "cannot_push":
            raise
        raise Invalid(refusal.detail, "/pace") from None
