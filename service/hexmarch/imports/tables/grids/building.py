"""Building a `Table` from a `ParsedTable`: settling its dice, its ranges and its rows' text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.tables import EncounterKind, Row, Table
from hexmarch.dice.notation import Notation, parse
from hexmarch.fields import as_invalid
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.imports.secret_text import split_secrets
from hexmarch.imports.tables.dice_cells import is_blank
from hexmarch.imports.tables.grids.bare_dice import with_dice_rolled
from hexmarch.imports.tables.grids.result_columns import is_notes
from hexmarch.imports.tables.parsed import BadTable, ParsedRow, ParsedTable
from hexmarch.imports.text import quoted
from hexmarch.travel.words import counted

_DIGIT_DICE = re.compile(r"1d([2-8]{2,3})")
_NOTHING = re.compile(
    r"(?:no (?:random |wandering )?(?:encounter|event|monster|result)s?\b(?: today| tonight)?"
    r"|nothing(?: happens| occurs| of (?:note|interest)| much| special| unusual| eventful| at all)?"
    r"|none|all(?: is|'s)? (?:quiet|clear)|(?:an? )?(?:uneventful|quiet)(?: day| night| journey)?)"
    # "Nothing" may be followed by an instruction, but not by "but for the wolves".
    r"(?:[.!,;:]?(?: [-\u2013\u2014])? \(?(?:re-?roll|roll|check|continue|carry on)\b[\w ,-]*+\)?"
    r"| \((?!but|except|unless)[\w ,-]*+\))?[.!]?",
    re.IGNORECASE,
)
_SAYS_NO_MORE = re.compile(r"[^:]++: (?:0|none|no)|(?:re-?)?roll [\w ]++\.?", re.IGNORECASE)
_LINE_BREAK = re.compile(r" ?<br ?/?> ?")
_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6"}
# A roll in a gap is made again. If rows cover less of the die than this, retries could run out.
_LEAST_COVER = 10 / limits.TABLE_ROLLS


def build_table(table: ParsedTable, rolls_bare_dice: bool, report: ImportReport) -> Table:
    """Build a table in which every range is closed. Raises BadTable if it cannot be rolled."""
    try:
        notation = parse(table.dice or _likely_dice(table, report))
    except ValueError as error:
        raise BadTable(table.where, f"in {table.name!r}: {error}") from None
    notation = _read_zeros(notation, table, report)
    _close_ranges(table, notation)
    rows = _as_rows(table.rows, rolls_bare_dice, report)
    if notation.text == "2d6" and rows[-1].max == 66:
        notation = parse("d66")
    rows, totals = _split_d66_rows(notation, rows)
    _report_cover(notation.text, totals, rows, table, report)
    try:
        return Table(name=table.name, dice=notation.text, rows=rows)
    except ValidationError as error:
        raise BadTable(table.where, as_invalid(error).detail) from None


def _as_rows(parsed: list[ParsedRow], rolls_bare_dice: bool, report: ImportReport) -> list[Row]:
    rows = []
    for row in parsed:
        written, secret = split_secrets(_LINE_BREAK.sub(" ", row.text))
        text = with_dice_rolled(written[: 2 * limits.TEXT_LENGTH]) if rolls_bare_dice else written
        if text != written:
            message = f"dice such as those of {quoted(written)} will be rolled."
            remedy = Remedy("bare_dice", "To keep them as words, send bare_dice=keep.", "keep")
            report.warn("dice_in_text", message, row.where, remedy, topic="bare dice")
        text = report.truncated(text, limits.TEXT_LENGTH, row.where)
        secret = secret and report.truncated(secret, limits.TEXT_LENGTH, row.where)
        kind: EncounterKind | None = "nothing" if _is_nothing(text, secret) else None
        rows.append(Row(min=row.low, max=row.high, text=text, secret=secret or None, kind=kind))
    return rows


def _is_nothing(text: str, secret: str) -> bool:
    # A row with a secret is an encounter, unless the secret is only a column of notes.
    if secret and not (text and is_notes(label := secret.partition(":")[0]) and label != secret):
        return False
    # The row's other columns, such as `Number: 0`, were joined on with semicolons.
    lead, *others = text.split("; ")
    is_empty = is_blank(lead) or _NOTHING.fullmatch(lead)
    return bool(is_empty and all(map(_SAYS_NO_MORE.fullmatch, others)))


def _ends(table: ParsedTable) -> list[int]:
    return [end for row in table.rows for end in (row.low, row.high) if end is not None]


def _likely_dice(table: ParsedTable, report: ImportReport) -> str:
    ends = _ends(table)
    least, most = min(ends), max(ends)
    if table.rows[-1].high == 0 and len(ends) > 2 and least == 0:
        least, most = 1, 10 if most < 10 else 100
    low = min(least, 1)
    dice = _USUAL_DICE.get((least, most)) or f"1d{most - low + 1}{low - 1 or ''}"
    message = f"no dice are given for {table.name!r}, so {dice} was assumed."
    report.warn("dice_assumed", message, table.where, Remedy("dice", "Name others with dice=."))
    return dice


def _read_zeros(notation: Notation, table: ParsedTable, report: ImportReport) -> Notation:
    """Make a total of 0 on a d10 or d100 the top face, or lower the dice if rows count from 0."""
    sides, rows = notation.most, table.rows
    if notation.text not in ("1d10", "1d100", "1d1000"):
        return notation
    if any(row.high == sides or (row.low or 0) < 0 for row in rows):
        return notation
    if rows[0].low == 0 and len(rows) > 1 and rows[-1].high == sides - 1:
        message = f"the rows of {table.name!r} count from 0, so it is rolled as {notation.text}-1."
        report.warn("dice_assumed", message, table.where)
        return parse(f"{notation.text}-1")
    for index, row in enumerate(rows):
        if row.high == 0 and row.low is not None and (row.low or index):
            row.low, row.high = row.low or sides, sides
    return notation


def _close_ranges(table: ParsedTable, notation: Notation) -> None:
    # A modified total is clamped to the table, so an open range need only reach the table's end.
    ends = [notation.least, notation.most, *_ends(table)]
    least, most = max(min(ends), -limits.DICE_SIDES), min(max(ends), limits.DICE_SIDES)
    for row in table.rows:
        row.low = least if row.low is None else row.low
        row.high = most if row.high is None else row.high
        if max(abs(row.low), abs(row.high)) > limits.DICE_SIDES:
            raise BadTable(row.where, f"a table's totals run to at most {limits.DICE_SIDES:,}.")
        if row.low > row.high:
            raise BadTable(row.where, f"the range runs backward, from {row.low} to {row.high}.")


def _split_d66_rows(notation: Notation, rows: list[Row]) -> tuple[list[Row], Sequence[int]]:
    """The rows, with a d66's ranges split to skip totals such as 17, and the dice's totals."""
    if digits := _DIGIT_DICE.fullmatch(notation.text):
        faces = product(*("12345678"[: int(sides)] for sides in digits[1]))
        totals = [int("".join(face)) for face in faces]
        if len(rows) <= len(totals) and {e for r in rows for e in (r.min, r.max)} <= set(totals):
            split = []
            for row in rows:
                held = totals[totals.index(row.min or 0) : totals.index(row.max or 0) + 1]
                runs = (list(run) for _, run in groupby(held, key=lambda total: total // 10))
                split += [replace(row, min=run[0], max=run[-1]) for run in runs]
            return split, totals
    return rows, range(notation.least, notation.most + 1)


def _report_cover(
    dice: str, totals: Sequence[int], rows: list[Row], table: ParsedTable, report: ImportReport
) -> None:
    name, where = table.name, table.where
    gaps, overlaps = [], []
    spans = sorted((row.min or 0, row.max or 0) for row in rows)
    reached, missing = min(spans[0][0], totals[0]) - 1, 0
    for low, high in [*spans, (max(totals[-1], *(high for _, high in spans)) + 1,) * 2]:
        if low <= reached:
            overlaps.append((low, min(high, reached)))
        elif gap := totals[bisect_right(totals, reached) : bisect_left(totals, low)]:
            gaps.append((gap[0], gap[-1]))
            missing += len(gap)
        reached = max(reached, high)
    if 1 - missing / len(totals) < _LEAST_COVER:
        raise BadTable(where, f"{dice} would seldom or never give a row of {name!r}.")
    if gaps:
        message = f"{dice} can roll {_listed(gaps)}, which no row of {name!r} holds."
        report.warn("gaps", f"{message} Such a roll is made again.", where)
    if overlaps:
        message = f"rows of {name!r} overlap at {_listed(overlaps)}, so that roll gives them all."
        report.warn("overlaps", message, where)
    if beyond := sum(high < totals[0] or low > totals[-1] for low, high in spans):
        message = f"{dice} needs a modifier to reach {counted(beyond, 'row')} of {name!r}."
        report.warn("modifiers_needed", message, where)


def _listed(spans: list[tuple[int, int]]) -> str:
    distinct = list(dict.fromkeys(spans))
    shown = [str(low) if low == high else f"{low} to {high}" for low, high in distinct[:5]]
    return ", ".join(shown) + (" and more" if len(distinct) > 5 else "")
