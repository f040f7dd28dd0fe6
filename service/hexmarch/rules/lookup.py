"""A ruleset's own small tables: dice, and a row for every total."""

import re
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import Field, StringConstraints, model_validator

from hexmarch import limits
from hexmarch.dice.checks import Chance
from hexmarch.dice.notation import RuleDice, ways_to_roll
from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Input

Row = TypeVar("Row", bound=Hashable)


Totals = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,3}(-[0-9]{1,3})?$")]


class Lookup(Input, Generic[Row]):
    """Dice, and what each total means."""

    dice: RuleDice
    rows: dict[Totals, Row] = Field(max_length=limits.RULE_ENTRIES)
    """Results keyed by a total or range, as `7` or `6-7`. Where keys overlap the narrower wins."""

    @cached_property
    def by_total(self) -> dict[int, Row]:
        """The row for each total, with ranges spread out."""
        spans = []
        for key, row in self.rows.items():
            ends = [int(end) for end in re.findall(r"\d+", key)]
            spans.append((range(ends[0], ends[-1] + 1), row))
        spans.sort(key=lambda span: -len(span[0]))
        return {total: row for totals, row in spans for total in totals}

    def roll(self, dice: Dice, purpose: Purpose) -> Row:
        """Roll the dice, and give their row."""
        return dice.read(purpose, self.dice, self.by_total.__getitem__)

    def chance_of(self, is_wanted: Callable[[Row], bool]) -> Chance:
        ways = ways_to_roll(self.dice)
        hits = sum(count for total, count in ways.items() if is_wanted(self.by_total[total]))
        return Chance.of(hits, sum(ways.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle cannot find a class such as `Lookup[Weather]` by its name.
        return Lookup.model_construct, (), self.__getstate__()

    @model_validator(mode="after")
    def _covers_every_total(self) -> Self:
        if missing := sorted(ways_to_roll(self.dice).keys() - self.by_total.keys()):
            raise ValueError(f"{self.dice} can roll {missing[0]}, which has no row.")
        return self
