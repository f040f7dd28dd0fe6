"""Tables as a file gives them, and the making of each into one that can be rolled."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import NamedTuple

from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.tables import Row, Table, Use, When
from hexmarch.dice.notation import Notation, parse
from hexmarch.errors import Invalid
from hexmarch.fields import as_invalid
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.keys import Span
from hexmarch.travel.words import counted

_DIGIT_DICE = re.compile(r"1d(([2-8])\2{1,2})")
_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6"}
# With less of the die covered than this, rolling again on each gap could run past its bound.
_LEAST_COVER = 10 / limits.TABLE_ROLLS


class RowDraft(NamedTuple):
    span: Span
    text: str
    where: str


@dataclass(slots=True)
class TableDraft:
    name: str
    where: str
    dice: str | None = None
    rows: list[RowDraft] = field(default_factory=list)
    when: When | None = None
    use: Use | None = None

    def add(self, span: Span, text: str, where: str) -> None:
        if len(self.rows) == limits.TABLE_ROWS:
            raise Invalid(f"{where}: a table has at most {limits.TABLE_ROWS:,} rows.")
        if any(abs(end or 0) > limits.DICE_SIDES for end in span):
            raise Invalid(f"{where}: a table's totals run to at most {limits.DICE_SIDES:,}.")
        self.rows.append(RowDraft(span, text, where))

    def add_weighted(self, weight: int, text: str, where: str) -> None:
        """A row that takes the next `weight` faces of one die."""
        last = (self.rows[-1].span.high or 0) if self.rows else 0
        if weight > 0:
            self.add(Span(last + 1, last + weight), text, where)
            self.dice = f"1d{last + weight}"


def finish(draft: TableDraft, report: ImportReport) -> Table:
    """A table in which every row has both its ends."""
    label = f"{draft.where} ({draft.name!r})"
    try:
        notation = parse(draft.dice or _likely_dice(draft, label, report))
    except ValueError as error:
        raise Invalid(f"{label}: {error}") from None
    notation, drafts = _read_zeros(notation, draft.rows, label, report)
    rows = list(_closed(drafts, notation, report))
    if split := _by_digits(notation, rows):
        rows = split
    else:
        _report_cover(notation, rows, label, report)
    try:
        return Table(name=draft.name, dice=notation.text, rows=rows, when=draft.when, use=draft.use)
    except ValidationError as error:
        raise Invalid(f"{label}: {as_invalid(error).detail}") from None


def _likely_dice(draft: TableDraft, label: str, report: ImportReport) -> str:
    ends = [end for row in draft.rows for end in row.span if end is not None]
    least, most = min(ends), max(ends)
    if draft.rows[-1].span.high == 0 and len(ends) > 2 and least == 0:
        least, most = 1, 10 if most < 10 else 100
    low = min(least, 1)
    dice = _USUAL_DICE.get((least, most)) or f"1d{most - low + 1}{low - 1 or ''}"
    report.warn("dice assumed", f"{label}: no dice are given, so {dice} was assumed.")
    return dice


def _read_zeros(
    notation: Notation, rows: list[RowDraft], label: str, report: ImportReport
) -> tuple[Notation, list[RowDraft]]:
    """A d10 shows 10 as 0, and percentile dice show 100 as 00."""
    sides = notation.most
    if notation.text not in ("1d10", "1d100", "1d1000"):
        return notation, rows
    if any(row.span.high == sides or (row.span.low or 0) < 0 for row in rows):
        return notation, rows
    if rows[0].span.low == 0 and len(rows) > 1 and rows[-1].span.high == sides - 1:
        message = f"{label}: the rows count from 0, so it is rolled as {notation.text}-1."
        report.warn("dice assumed", message)
        return parse(f"{notation.text}-1"), rows
    return notation, [
        row._replace(span=Span(row.span.low or sides, sides))
        if row.span.high == 0 and row.span.low is not None and (row.span.low or index)
        else row
        for index, row in enumerate(rows)
    ]


def _closed(rows: list[RowDraft], notation: Notation, report: ImportReport) -> Iterator[Row]:
    # A modified total is held to the table's ends, so an open range need only reach them.
    ends = [end for row in rows for end in row.span if end is not None]
    least = max(min(notation.least, *ends), -limits.DICE_SIDES)
    most = min(max(notation.most, *ends), limits.DICE_SIDES)
    for (low, high), text, where in rows:
        low, high = least if low is None else low, most if high is None else high
        if low > high:
            raise Invalid(f"{where}: the range runs backward, from {low} to {high}.")
        yield Row(min=low, max=high, text=report.fit(text, limits.TEXT_LENGTH, where))


def _by_digits(notation: Notation, rows: list[Row]) -> list[Row]:
    """The rows of a d66 table, cut so that none holds a total, like 17, that two d6 cannot show."""
    if not (digits := _DIGIT_DICE.fullmatch(notation.text)):
        return []
    faces = product("12345678"[: int(digits[2])], repeat=len(digits[1]))
    totals = [int("".join(face)) for face in faces]
    ends = {end for row in rows for end in (row.min, row.max)}
    if len(rows) > len(totals) or not ends <= set(totals):
        return []
    split = []
    for row in rows:
        held = totals[totals.index(row.min or 0) : totals.index(row.max or 0) + 1]
        for _, run in groupby(held, key=lambda total: total // 10):
            together = list(run)
            split.append(Row(min=together[0], max=together[-1], text=row.text))
    return split


def _report_cover(notation: Notation, rows: list[Row], label: str, report: ImportReport) -> None:
    gaps, overlaps = [], []
    spans = sorted((row.min or 0, row.max or 0) for row in rows)
    reached = spans[0][0] - 1
    for low, high in spans:
        if low <= reached:
            overlaps.append((low, min(high, reached)))
        gaps.append((reached + 1, low - 1))
        reached = max(reached, high)
    gaps = [(notation.least, spans[0][0] - 1), *gaps, (reached + 1, notation.most)]
    gaps = [(max(low, notation.least), min(high, notation.most)) for low, high in gaps]
    gaps = [(low, high) for low, high in gaps if low <= high]
    missing = sum(high - low + 1 for low, high in gaps)
    if 1 - missing / (notation.most - notation.least + 1) < _LEAST_COVER:
        raise Invalid(f"{label}: {notation.text} would seldom or never give one of its rows.")
    if gaps:
        message = f"{label}: {notation.text} can roll {_listed(gaps)}, which no row holds."
        report.warn("tables with gaps", f"{message} Such a roll is made again.")
    if overlaps:
        message = f"{label}: rows overlap at {_listed(overlaps)}, so that roll gives them all."
        report.warn("tables with overlaps", message)
    if beyond := sum(high < notation.least or low > notation.most for low, high in spans):
        message = f"{label}: {notation.text} needs a modifier to reach {counted(beyond, 'row')}."
        report.warn("tables with rows out of reach", message)


def _listed(spans: list[tuple[int, int]]) -> str:
    distinct = list(dict.fromkeys(spans))
    shown = [str(low) if low == high else f"{low} to {high}" for low, high in distinct[:5]]
    return ", ".join(shown) + (" and more" if len(distinct) > 5 else "")
