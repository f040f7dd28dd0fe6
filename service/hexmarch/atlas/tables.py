"""Random tables as callers write them."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic.dataclasses import dataclass

from hexmarch import limits
from hexmarch.atlas.grid import HexId
from hexmarch.dice.notation import DiceText, parse
from hexmarch.errors import Invalid
from hexmarch.fields import (
    IF_ANY,
    INPUT,
    ONLY_IF_SET,
    Flag,
    Id,
    Input,
    Name,
    Season,
    Text,
    Whole,
    look_up,
    snake,
    spelled,
)
from hexmarch.rules.effects import Effects
from hexmarch.rules.rulebook import shipped_terrains
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way

Total = Annotated[int, Whole(-limits.DICE_SIDES, limits.DICE_SIDES)]
_Kind = Literal["creature", "people", "event", "hazard", "nothing"]
EncounterKind = Annotated[_Kind, spelled("kind", _Kind, {"monster": "creature"})]
_Use = Literal["encounter", "weather", "mishap", "game", "nested"]
Use = Annotated[_Use, spelled("use", _Use)]
_Light = Literal["day", "night"]


# Slotted, since a session may hold hundreds of thousands.
@dataclass(frozen=True, slots=True, config=INPUT)
class Row:
    """One result. Rows have ranges, or weights, or neither and are equally likely."""

    min: Total | None = None
    """The lowest total that gives this row. With only `max`, there is no lower limit."""
    max: Total | None = None
    """The highest total that gives this row. With only `min`, there is no upper limit."""
    weight: Annotated[int, Whole(0, limits.DICE_SIDES)] | None = None
    text: Text = ""
    """`[[2d6]]` is rolled in place, and `[[Name]]` rolls on the table of that name."""
    secret: Text | None = None
    """For the referee only: players are never shown it, even when the result is revealed."""
    table: Name | None = None
    """A table to roll on as well."""
    kind: EncounterKind | None = None
    """Only creatures, people and rows of no kind roll surprise, distance and reaction."""
    impeded: Flag = False
    """`impeded`, `poor_visibility`, `wet` and `severe` matter only in a weather table."""
    poor_visibility: Flag = False
    wet: Flag = False
    severe: Flag = False
    effects: Annotated[Effects | None, ONLY_IF_SET] = None
    """What befalls the party when this row comes up in a session."""


class When(Input):
    """Where and when a table applies. A list that is left out means any."""

    hexes: list[HexId] = Field(default=[], max_length=limits.MAP_HEXES)
    regions: list[Name] = Field(default=[], max_length=limits.RULE_ENTRIES)
    terrains: list[Id] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """Ids of terrains, kinds or classes. A match by terrain is the most specific."""
    except_terrains: Annotated[list[Id], IF_ANY] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """Terrains to leave out of the kinds and classes in `terrains`, as water from `plain`."""
    seasons: list[Season] = Field(default=[], max_length=limits.RULE_ENTRIES)
    time: Annotated[_Light, spelled("time", _Light)] | None = None
    settlement: Flag | None = None
    """True for a table of what is met in settlements, and false to keep one out of them."""
    routes: list[Way] = Field(default=[], max_length=5)
    """The way that the party is travelling, or last travelled. `wild` is off any route."""
    fire: Flag | None = None
    """Whether the camp has a fire. With either value, the table applies only in camp."""

    def closeness(self, ground: Ground | None) -> int:
        """How closely `terrains` names this ground: 3 by itself, 2 by kind, 1 by class, or 0."""
        if ground and ground.terrain in self.terrains:
            return 3
        if not ground or ground.terrain in self.except_terrains:
            return 0
        return 2 if ground.kind in self.terrains else int(ground.terrain_class in self.terrains)

    def in_any_terrain(self) -> Self:
        return self.model_copy(update={"terrains": [], "except_terrains": []})

    def check(self, rules: Ruleset, pointer: str) -> None:
        """Refuse a terrain or season that `rules` lack."""
        known = {**rules.terrains, **rules.kinds, **rules.classes}
        for terrain in self.terrains:
            look_up(known, terrain, "terrain", f"{pointer}/terrains")
        if self.except_terrains and not self.terrains:
            detail = "except_terrains leaves terrains out of `terrains`, so give those too."
            raise Invalid(detail, f"{pointer}/except_terrains")
        for terrain in self.except_terrains:
            # An imported table for plains excepts snow, and must still suit rules that have none.
            if terrain not in shipped_terrains():
                look_up(rules.terrains, terrain, "terrain", f"{pointer}/except_terrains")
        for season in self.seasons:
            rules.season(season, f"{pointer}/seasons")


class Table(Input):
    """A random table. Every row that holds the total applies; on a gap it is rolled again."""

    name: Name
    dice: DiceText | None = None
    """The dice to roll. By default, one die that covers all the rows."""
    modifier: Total = 0
    rows: list[Row] = Field(min_length=1, max_length=limits.TABLE_ROWS, fail_fast=True)
    use: Use | None = None
    """What the table is rolled for: by default `encounter`, but `nested` if another table rolls on
    it and it either has no `when` or shares its name with another."""
    when: When | None = None
    part: Annotated[Name | None, ONLY_IF_SET] = None
    """For weather in parts, such as `Wind`: each day one table of every part is rolled."""
    set_by_hand: Annotated[Flag | None, ONLY_IF_SET] = None
    """True if the referee chose `use` and `when`, so that an imported namesake keeps them."""
    filed_under: Annotated[Name | None, ONLY_IF_SET] = None
    """The place that its file gave it. An import tells a correction from a namesake by this."""
    secret: Annotated[Flag | None, ONLY_IF_SET] = None
    """When a table that is not secret rolls on this one, the result goes to its `secret`."""

    @cached_property
    def ranged(self) -> bool:
        return any(row.min is not None or row.max is not None for row in self.rows)

    @cached_property
    def spans(self) -> list[tuple[float, float]]:
        """The least and greatest total that gives each row."""
        if self.ranged:
            return [
                (
                    float("-inf") if row.min is None else row.min,
                    float("inf") if row.max is None else row.max,
                )
                for row in self.rows
            ]
        weights = [1 if row.weight is None else row.weight for row in self.rows]
        first = parse(self.dice).least if self.dice else 1
        ends = accumulate(weights, initial=first)
        return [(start, start + weight - 1) for start, weight in zip(ends, weights, strict=False)]

    def rows_at(self, total: float) -> list[Row]:
        """Every row that holds this total, in the table's order."""
        lows, highs, indexes = self._sorted_spans
        held = indexes[bisect_left(highs, total) : bisect_right(lows, total)]
        return [self.rows[index] for index in sorted(held) if total <= self.spans[index][1]]

    @cached_property
    def _sorted_spans(self) -> tuple[list[float], list[float], list[int]]:
        """For bisecting, sorted by low end: the low ends, highest high so far, and row indexes."""
        indexes = sorted(range(len(self.rows)), key=self.spans.__getitem__)
        lows, highs = zip(*map(self.spans.__getitem__, indexes), strict=True)
        return list(lows), list(accumulate(highs, max)), indexes

    @cached_property
    def extent(self) -> tuple[float, float]:
        return min(low for low, _ in self.spans), max(high for _, high in self.spans)

    @cached_property
    def die(self) -> str:
        if self.dice:
            return self.dice
        ends = [int(end) for span in self.spans for end in span if abs(end) != float("inf")]
        low = min(1, *ends) if self.ranged else 1
        return parse(f"1d{max(ends) - low + 1}{low - 1 or ''}").text

    @model_validator(mode="after")
    def _can_be_rolled(self) -> Self:
        for number, row in enumerate(self.rows, 1):
            if self.ranged and row.min is None and row.max is None:
                raise ValueError(f"Row {number} has no range, but other rows do.")
            if row.min is not None and row.max is not None and row.min > row.max:
                raise ValueError(f"Row {number} runs backward, from {row.min} to {row.max}.")
        notation = parse(self.die)
        least, most = notation.least + self.modifier, notation.most + self.modifier
        if not any(low <= high and low <= most and high >= least for low, high in self.spans):
            raise ValueError(f"No row of {self.name!r} can be rolled on {self.die}.")
        return self


Tables = Annotated[list[Table], Field(max_length=limits.TABLES)]


def merged_tables(old: Tables, new: Tables) -> Tables:
    """`old` and then `new`. Of equals the first is rolled, so a namesake takes the old's place."""
    added: dict[str, Tables] = {}
    for table in new:
        added.setdefault(snake(table.name), []).append(table)
    replaced, tables = set(added), list[Table]()
    for table in old:
        name = snake(table.name)
        tables += added.pop(name, []) if name in replaced else [table]
    return tables + [table for table in new if snake(table.name) in added]
