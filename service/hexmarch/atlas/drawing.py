"""One roll on a table, and on all that its rows lead to."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from textwrap import shorten
from typing import Any

from hexmarch import budget, limits
from hexmarch.atlas.tables import EncounterKind, Row, Table
from hexmarch.dice.notation import parse
from hexmarch.dice.purposes import Purpose, RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.errors import Invalid
from hexmarch.rules.effects import Effects, all_of

INLINE = re.compile(r"\[\[([^\[\]]{1,200})\]\]")
"""Dice or a table to roll within a result: `[[2d6]]` or `[[Name]]`."""
_QUOTED_LENGTH = 120
# Marks where a secret table's result would stand. No text can hold this character.
_WITHHELD = "\x00"
_GAP = re.compile(rf"^{_WITHHELD}[.,;: ]*+|[,;:]? ?(?:\({_WITHHELD}\)|{_WITHHELD})")


_Result = tuple[str, EncounterKind | None]


@dataclass(slots=True)
class Drawn:
    table: str
    text: str
    rows: list[Row]
    """Every row that came up, including those of nested tables."""
    kind: EncounterKind | None = None
    secret: str | None = None

    @property
    def effects(self) -> Effects | None:
        return all_of([row.effects for row in self.rows if row.effects])


class Drawing:
    """Gathers the rows and secrets that come up, with a bound on the work."""

    def __init__(
        self, find: Callable[[str, Table], Table | None], dice: Dice, purpose: Purpose
    ) -> None:
        self._find = find
        self._dice = dice
        self._purpose: Purpose = purpose
        self._rolls = 0
        self._length = 0
        self.rows: list[Row] = []
        self.secrets: list[str] = []

    def draw(self, table: Table, modifier: int, depth: int) -> _Result:
        if depth > limits.TABLE_DEPTH:
            detail = f"Tables roll on one another more than {limits.TABLE_DEPTH} deep."
            raise _limit_error(detail, table)
        modifier += table.modifier
        least, most = table.extent
        rows: list[Row] = []
        total: float | None = None
        while not rows:
            total = self._roll(table.die, table, missed=total) + modifier
            if modifier:
                total = min(max(total, least), most)
            rows = table.rows_at(total)
        self.rows += rows
        texts, kinds = zip(*[self._result(row, table, depth) for row in rows], strict=True)
        kind: Any = next((kind for kind in kinds if kind != "nothing"), "nothing")
        return "; ".join(filter(None, texts)), kind

    def as_drawn(self, table: Table, text: str, kind: EncounterKind | None) -> Drawn:
        return Drawn(table.name, text, self.rows, kind, "; ".join(self.secrets) or None)

    def _result(self, row: Row, table: Table, depth: int) -> _Result:
        """A row's text and kind. A row with no kind takes that of the table that it rolls on."""

        def roll_on(nested: Table, in_secret: bool = False) -> _Result:
            text, kind = self.draw(nested, 0, depth + 1)
            # A secret table that is in play is told, so it must not pass on another's secrets.
            is_untold = in_secret or (table.secret and (depth > 1 or table.use == "nested"))
            if is_untold or not nested.secret:
                return text, kind
            self.secrets += filter(None, [text])
            return _WITHHELD, kind

        def fill(inline: re.Match[str], in_secret: bool = False) -> str:
            try:
                dice = parse(inline[1]).text
            except ValueError:
                nested = self._find(inline[1], table)
                return roll_on(nested, in_secret)[0] if nested else inline[0]
            return str(self._roll(dice, table, within=row.text))

        self._length += len(row.text) + len(row.secret or "") + 1
        if self._length > 2 * limits.TEXT_LENGTH:
            raise _limit_error(f"A result runs past {2 * limits.TEXT_LENGTH:,} characters.", table)
        text = _GAP.sub("", INLINE.sub(fill, row.text)) if "[[" in row.text else row.text
        if row.secret:
            self.secrets.append(INLINE.sub(partial(fill, in_secret=True), row.secret))
        if not (row.table and (onward := self._find(row.table, table))):
            return text, row.kind
        nested, kind = roll_on(onward)
        return _GAP.sub("", f"{text}: {nested}" if text else nested), row.kind or kind

    def _roll(self, dice: str, table: Table, missed: float | None = None, within: str = "") -> int:
        """`within` is the text of the row, for dice that are written in one."""
        budget.spend()
        self._rolls += 1
        if self._rolls > limits.TABLE_ROLLS:
            raise _limit_error(f"One result takes more than {limits.TABLE_ROLLS:,} rolls.", table)
        try:
            return self._dice.roll(self._purpose, dice)
        except RollNeeded as needed:
            row = shorten(INLINE.sub(r"\1", within), _QUOTED_LENGTH, placeholder="…")
            raise needed.with_context(subject=table.name, missed=missed, row=row) from None


def _limit_error(detail: str, table: Table) -> Invalid:
    where = f"The limit was reached in the table {table.name!r}."
    return Invalid(detail, "/tables", referee_detail=where)
