"""The dice that rules are handed: entered faces first, then seeded ones."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from math import floor
from random import Random
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.checks import AnyCheck, Chance, DiceCheck, Outcome
from hexmarch.dice.notation import Notation, parse, ways_to_roll
from hexmarch.dice.purposes import WISHED_FOR, Purpose, RollNeeded
from hexmarch.errors import Invalid
from hexmarch.fields import Input, Output, Whole, spelled

T = TypeVar("T", bound=Hashable)

Faces = Annotated[
    list[Annotated[int, Whole(1, limits.DICE_SIDES)]], Field(max_length=limits.ENTERED_FACES)
]
_ALWAYS_FAIR = 2**64 - limits.DICE_SIDES
_from_bytes = int.from_bytes
_one_die = lru_cache(maxsize=128)("1d{}".format)
_KEPT: dict[str | None, Callable[[int, int], int]] = {"higher": max, "lower": min}
_RollMode = Literal["auto", "ask"]


class Rolling(Input):
    """A request that may roll dice."""

    entered_rolls: dict[Annotated[Purpose, spelled("purpose", Purpose)], Faces] | None = None
    """Faces from real dice, by purpose, used in order."""
    roll_mode: Annotated[_RollMode, spelled("roll mode", _RollMode)] = "auto"
    """`auto` rolls whatever was not entered; `ask` answers 409 `roll_needed` instead."""


@dataclass(slots=True)
class Roll(Output):
    """One throw of the dice."""

    purpose: Purpose
    dice: str
    faces: list[int]
    total: int
    """With advantage or disadvantage, the total that was kept."""
    source: Literal["rolled", "entered"]
    """`entered` when every face came from real dice."""


class Dice(ABC):
    """The interface through which every rule rolls dice."""

    __slots__ = ()

    @abstractmethod
    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        """The total of `dice`. If given, `worth[face - 1]` is what each face counts for."""

    def read(self, purpose: Purpose, dice: str, meaning: Callable[[int], T]) -> T:
        """Roll and return `meaning(total)`. Exact odds branch on each meaning, not each total."""
        return meaning(self.roll(purpose, dice))

    def risk(self, purpose: Purpose, dice: str, harm: Callable[[int], Any]) -> int:
        """As `roll`. `harm` says how bad each total is, so that a plan can take the mildest."""
        return self.roll(purpose, dice)

    def check(self, purpose: Purpose, check: AnyCheck) -> bool:
        """Whether the check comes up."""
        return self._make(purpose, check, check.in_full.comes_up)

    def attempt(self, purpose: Purpose, check: AnyCheck) -> Outcome:
        """As `check`, for a rule that also minds a natural 1 or 20."""
        return self._make(purpose, check, check.in_full.outcome)

    def _make(self, purpose: Purpose, check: AnyCheck, meaning: Callable[[int], T]) -> T:
        full = check.in_full
        try:
            if not full.keep:
                return self.read(purpose, full.dice, meaning)
            return meaning(self._keep_one(purpose, full))
        except RollNeeded as needed:
            raise needed.with_context(check=check) from None

    def _keep_one(self, purpose: Purpose, check: DiceCheck) -> int:
        return _KEPT[check.keep](self.roll(purpose, check.dice), self.roll(purpose, check.dice))

    def has_entered(self, purpose: Purpose) -> bool:
        """Whether the next roll for this purpose will use a face from real dice."""
        return False

    def secret_checks(self, purpose: Purpose, chances: Sequence[Chance], asks: bool) -> list[bool]:
        """Make several checks without letting players tell how many there were, if any."""
        return [self.check(purpose, chance) for chance in chances]

    def separate_stream(self, name: str) -> AbstractContextManager[None]:
        """Inside this context, rolls use their own random stream and so change no others."""
        return nullcontext()

    def set_day(self, day: int, thrown: dict[str, int]) -> None:  # noqa: B027
        """Roll for `day` from now on. `thrown` counts that day's dice, and is updated in place."""


def total_of(notation: Notation, faces: list[int], worth: Sequence[int]) -> int:
    if not worth and not notation.subtracts:
        return (sum(faces) + notation.bonus) * notation.times
    total = notation.bonus
    for sides, face in zip(notation.dice, faces, strict=False):
        value = worth[face - 1] if worth else face
        total += value if sides > 0 else -value
    return total * notation.times


class SeededDice(Dice):
    """Dice that keep a record, and give the same faces for the same seed.

    A face depends only on the seed, the day, the purpose and how many dice that purpose has had
    that day. So undo cannot fish for a better roll, and one kind of roll never shifts another.
    """

    def __init__(self, seed: str, request: Rolling | None = None, party: int = 1) -> None:
        """Each `party` of a campaign gets different rolls, except for the weather."""
        self.seed, self._stream, self._party = seed, "", f"{party}/" if party > 1 else ""
        self._keyed: blake2b | None = None
        self._entered: Mapping[Purpose, list[int]] = (request and request.entered_rolls) or {}
        self._used: dict[Purpose, int] = {}
        self._ask = request is not None and request.roll_mode == "ask"
        self._faces = self.day = 0
        self.thrown: dict[str, int] = {}
        self.rolls: list[Roll] = []

    def set_day(self, day: int, thrown: dict[str, int]) -> None:
        self.day, self.thrown = day, thrown

    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        notation = parse(dice)
        missing, faces = notation.dice, []
        if purpose in self._entered:
            faces = self._take_entered(purpose, notation)
            missing = missing[len(faces) :]
        if self._ask and missing:
            raise RollNeeded(purpose, _as_notation(missing))
        # An entered face takes the place of a seeded one, so that the rest fall as they would have.
        for _ in faces:
            self._throw(purpose, 1)
        for sides in missing:
            faces.append(self._throw(purpose, abs(sides)))
        total = total_of(notation, faces, worth)
        source: Literal["rolled", "entered"] = "rolled" if missing else "entered"
        self.rolls.append(Roll(purpose, notation.text, faces, total, source))
        return total

    def check(self, purpose: Purpose, check: AnyCheck) -> bool:
        if type(check) is not Chance or self._ask or purpose in self._entered:
            return super().check(purpose, check)
        face = self._throw(purpose, check.sides)
        self.rolls.append(Roll(purpose, _one_die(check.sides), [face], face, "rolled"))
        return face <= check.x

    def _keep_one(self, purpose: Purpose, check: DiceCheck) -> int:
        """Both throws are one roll, so that a referee with real dice is asked only once."""
        once, twice = parse(check.dice), _twice(check.dice)
        self.roll(purpose, twice)
        roll, half = self.rolls[-1], len(once.dice)
        totals = total_of(once, roll.faces[:half], ()), total_of(once, roll.faces[half:], ())
        roll.total = _KEPT[check.keep](*totals)
        return roll.total

    def secret_checks(self, purpose: Purpose, chances: Sequence[Chance], asks: bool) -> list[bool]:
        """In `ask` mode, `asks` wants one d6 from the referee, for the first check on a d6."""
        if not self._ask:
            return super().secret_checks(purpose, chances, asks)
        asked = next((n for n, chance in enumerate(chances) if asks and chance.sides == 6), None)
        hit = asks and self.check(purpose, Chance(0, 6) if asked is None else chances[asked])
        self._ask = False
        hits = [hit if n == asked else self.check(purpose, it) for n, it in enumerate(chances)]
        self._ask = True
        return hits

    @contextmanager
    def separate_stream(self, name: str) -> Iterator[None]:
        self._stream = f"{name}_"
        try:
            yield
        finally:
            self._stream = ""

    def has_entered(self, purpose: Purpose) -> bool:
        return len(self._entered.get(purpose, ())) > self._used.get(purpose, 0)

    def unused(self) -> dict[Purpose, list[int]]:
        if not self._entered:
            return {}
        return {
            purpose: left
            for purpose, faces in self._entered.items()
            if (left := faces[self._used.get(purpose, 0) :])
        }

    def _take_entered(self, purpose: Purpose, notation: Notation) -> list[int]:
        first = self._used.get(purpose, 0)
        faces = self._entered[purpose][first : first + len(notation.dice)]
        for index, (face, sides) in enumerate(zip(faces, notation.dice, strict=False), first):
            if face > abs(sides):
                raise Invalid(
                    f"A d{abs(sides)} cannot show {face}.", f"/entered_rolls/{purpose}/{index}"
                )
        self._used[purpose] = first + len(faces)
        return faces

    def _throw(self, purpose: Purpose, sides: int) -> int:
        self._faces += 1
        if self._faces > limits.REQUEST_DICE:
            raise Invalid(f"One request may throw at most {limits.REQUEST_DICE:,} dice.")
        die, attempt = self._stream + purpose, 0
        self.thrown[die] = (occurrence := self.thrown.get(die, 0)) + 1
        # Most moves throw no die, so the key is not made until one does.
        if self._keyed is None:
            key = blake2b(self.seed.encode(), digest_size=32).digest()
            self._keyed = blake2b(key=key, digest_size=8)
        while True:
            keyed = self._keyed.copy()
            keyed.update(_throw_key(self.day, self._party, die, occurrence, attempt))
            number = _from_bytes(keyed.digest())
            # Numbers past the last whole multiple of `sides` would favour low faces.
            if number < _ALWAYS_FAIR or number < 2**64 - 2**64 % sides:
                return number % sides + 1
            attempt += 1


@lru_cache(maxsize=1024)
def _throw_key(day: int, party: str, die: str, occurrence: int, attempt: int) -> bytes:
    return f"{day}:{party if die != 'weather' else ''}{die}:{occurrence}:{attempt}".encode()


def _as_notation(dice: Sequence[int]) -> str:
    return "+".join(f"{len(list(same))}d{abs(sides)}" for sides, same in groupby(dice))


@lru_cache(maxsize=64)
def _twice(dice: str) -> str:
    return _as_notation(parse(dice).dice * 2)


class TrialDice(Dice):
    """Seeded dice that keep no record, for playing a journey thousands of times."""

    __slots__ = ("_random",)

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        notation = parse(dice)
        if worth or notation.subtracts:
            faces = [floor(self._random() * abs(sides)) + 1 for sides in notation.dice]
            return total_of(notation, faces, worth)
        # The same throw with no list of faces, which takes half as long.
        total = notation.bonus
        for sides in notation.dice:
            total += floor(self._random() * sides) + 1
        return total * notation.times

    def check(self, purpose: Purpose, check: AnyCheck) -> bool:
        if isinstance(check, Chance):
            return self._random() * check.sides < check.x
        return self._make(purpose, check, check.comes_up)


class CalmDice(Dice):
    """Dice on which nothing ever goes wrong, for planning."""

    __slots__ = ()

    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        return parse(dice).most

    def risk(self, purpose: Purpose, dice: str, harm: Callable[[int], Any]) -> int:
        return min(ways_to_roll(dice), key=harm)

    def check(self, purpose: Purpose, check: AnyCheck) -> bool:
        return purpose in WISHED_FOR and check.chance.x > 0

    def attempt(self, purpose: Purpose, check: AnyCheck) -> Outcome:
        return Outcome(self.check(purpose, check))
