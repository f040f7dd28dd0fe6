"""Choosing among a referee's tables, and rolling on them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from hexmarch import budget, limits
from hexmarch.atlas.tables import EncounterKind, Row, Table, Use, When
from hexmarch.dice.notation import parse
from hexmarch.dice.rolls import Dice, Purpose
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Season, look_up, snake
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground

INLINE = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
"""Dice or a table to roll within a result: `[[2d6]]` or `[[Name]]`."""


_Result = tuple[str, EncounterKind | None]


class Scene(NamedTuple):
    """Where and when a table is wanted."""

    ground: Ground | None
    season: Season
    night: bool = False
    hex: str | None = None
    region: str | None = None
    settlement: bool = False


@dataclass(slots=True)
class Drawn:
    table: str
    text: str
    rows: list[Row]
    """Those of nested tables too."""
    kind: EncounterKind | None = None
    secret: str | None = None


def rolled_on(tables: Sequence[Table]) -> list[set[int]]:
    """For each table, the indexes of the others that its rows roll on."""
    indexes = {snake(table.name): index for index, table in reversed(list(enumerate(tables)))}
    found = []
    for own, table in enumerate(tables):
        texts = (f"{row.text} {row.secret}" if row.secret else row.text for row in table.rows)
        names = {row.table for row in table.rows}.union(*map(INLINE.findall, texts))
        found.append({indexes.get(snake(name), own) for name in names if name} - {own})
    return found


def uses_of(tables: Sequence[Table]) -> list[Use]:
    """Each table's `use`, with the default worked out."""
    nested = set[int]().union(*rolled_on(tables))
    return [
        table.use or ("nested" if table.when is None and index in nested else "encounter")
        for index, table in enumerate(tables)
    ]


class TableSet:
    """Tables that may roll on one another, over those to `fall_back` on."""

    def __init__(self, tables: Sequence[Table], fall_back: "TableSet | None" = None) -> None:
        self.tables = list(tables)
        self._fall_back = fall_back
        self._by_name: dict[str, Table] = {}
        for table in tables:
            self._by_name.setdefault(snake(table.name), table)
        self._by_use: dict[Use, list[Table]] = {}
        for table, use in zip(tables, uses_of(tables), strict=True):
            self._by_use.setdefault(use, []).append(table)
        self.may_give_nothing = any(row.kind == "nothing" for it in tables for row in it.rows)
        self._by_hex = any(table.when and table.when.hexes for table in tables)
        self._choose = lru_cache(maxsize=256)(self._most_specific)

    def named(self, name: str, pointer: str) -> Table:
        return look_up(self._by_name, name, "table", pointer)

    def check(self, rules: Ruleset | None, pointer: str = "/tables") -> None:
        """Refuse tables that name what does not exist."""
        for index, table in enumerate(self.tables):
            for number, row in enumerate(table.rows):
                if row.table and snake(row.table) not in self._by_name:
                    detail = unknown("table", row.table, self._by_name)
                    raise Invalid(detail, f"{pointer}/{index}/rows/{number}/table")
            if rules and table.when:
                known = {**rules.terrains, **rules.kinds, **rules.classes}
                for terrain in table.when.terrains:
                    look_up(known, terrain, "terrain", f"{pointer}/{index}/when/terrains")

    def choose(self, use: Use, scene: Scene) -> Table | None:
        """The most specific of these tables that applies; of equals, the first."""
        if use not in self._by_use:
            return None
        # Where no table minds the hex, one choice serves them all.
        return self._choose(use, scene if self._by_hex else scene._replace(hex=None))

    def draw(self, use: Use, scene: Scene, dice: Dice, purpose: Purpose = "table") -> Drawn | None:
        """Roll on the table that `choose` gives, or else on one to fall back on."""
        if table := self.choose(use, scene):
            return self.roll(table, dice, purpose=purpose)
        return self._fall_back.draw(use, scene, dice, purpose) if self._fall_back else None

    def roll(
        self, table: Table, dice: Dice, modifier: int = 0, purpose: Purpose = "table"
    ) -> Drawn:
        drawing = _Drawing(self._by_name, dice, purpose)
        text, kind = drawing.draw(table, modifier, depth=1)
        return Drawn(table.name, text, drawing.rows, kind, "; ".join(drawing.secrets) or None)

    def _most_specific(self, use: Use, scene: Scene) -> Table | None:
        fits = [(fit, t) for t in self._by_use[use] if (fit := _fit(t.when, scene)) is not None]
        return max(fits, key=lambda pair: pair[0])[1] if fits else None


def _fit(when: When | None, scene: Scene) -> tuple[int, ...] | None:
    """How specific a table is: by settlement, then hex, region, terrain, season and time."""
    when = when or When()
    ground = scene.ground
    closest_last = (ground.terrain_class, ground.kind, ground.terrain) if ground else ()
    tests: list[tuple[Sequence[str], Iterable[str | None]]] = [
        (when.hexes, [scene.hex]),
        ([snake(region) for region in when.regions], [scene.region and snake(scene.region)]),
        (when.terrains, closest_last),
        (when.seasons, [scene.season]),
        ([when.time] if when.time else [], ["night" if scene.night else "day"]),
    ]
    if when.settlement not in (None, scene.settlement):
        return None
    fit = [int(bool(when.settlement))]
    for wanted, found in tests:
        closeness = max((rank for rank, name in enumerate(found, 1) if name in wanted), default=0)
        if wanted and not closeness:
            return None
        fit.append(closeness)
    return tuple(fit)


class _Drawing:
    """One roll on a table and all that it leads to, with a bound on the work."""

    def __init__(self, tables: dict[str, Table], dice: Dice, purpose: Purpose) -> None:
        self._tables = tables
        self._dice = dice
        self._purpose: Purpose = purpose
        self._rolls = 0
        self._length = 0
        self.rows: list[Row] = []
        self.secrets: list[str] = []

    def draw(self, table: Table, modifier: int, depth: int) -> _Result:
        if depth > limits.TABLE_DEPTH:
            detail = f"Tables roll on one another more than {limits.TABLE_DEPTH} deep."
            raise _past_bound(detail, table)
        modifier += table.modifier
        least, most = table.extent
        rows: list[Row] = []
        while not rows:
            total: float = self._roll(table.die, table) + modifier
            if modifier:
                total = min(max(total, least), most)
            rows = table.rows_at(total)
        self.rows += rows
        texts, kinds = zip(*[self._result(row, table, depth) for row in rows], strict=True)
        kind: Any = next((kind for kind in kinds if kind != "nothing"), "nothing")
        return "; ".join(filter(None, texts)), kind

    def _result(self, row: Row, table: Table, depth: int) -> _Result:
        """A row of no kind takes that of the table that it leads to."""

        def fill(inline: re.Match[str]) -> str:
            try:
                dice = parse(inline[1]).text
            except ValueError:
                nested = self._tables.get(snake(inline[1]))
                return self.draw(nested, 0, depth + 1)[0] if nested else inline[0]
            return str(self._roll(dice, table))

        self._length += len(row.text) + len(row.secret or "") + 1
        if self._length > 2 * limits.TEXT_LENGTH:
            raise _past_bound(f"A result runs past {2 * limits.TEXT_LENGTH:,} characters.", table)
        text = INLINE.sub(fill, row.text) if "[[" in row.text else row.text
        if row.secret:
            self.secrets.append(INLINE.sub(fill, row.secret))
        if not row.table:
            return text, row.kind
        nested, kind = self.draw(self._tables[snake(row.table)], 0, depth + 1)
        return f"{text}: {nested}" if text else nested, row.kind or kind

    def _roll(self, dice: str, table: Table) -> int:
        budget.spend()
        self._rolls += 1
        if self._rolls > limits.TABLE_ROLLS:
            raise _past_bound(f"One result takes more than {limits.TABLE_ROLLS:,} rolls.", table)
        return self._dice.roll(self._purpose, dice)


def _past_bound(detail: str, table: Table) -> Invalid:
    error = Invalid(detail, "/tables")
    error.referee_detail = f"The limit was reached in the table {table.name!r}."
    return error
