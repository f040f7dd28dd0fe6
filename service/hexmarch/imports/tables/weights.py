"""A column of weights, as faces of one die."""

import re
from fractions import Fraction
from math import lcm

from hexmarch.errors import Invalid
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.text import quoted

_WEIGHT = re.compile(r"(\d{1,7})(?:([.,])(\d{1,20}))? ?%?", re.ASCII)
_SUM = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)
_DECIMALS = 4


def weigh(
    lines: list[Line], column: int, sheet: Sheet, report: ImportReport
) -> list[tuple[Line, int]]:
    """Each row that can come up, and how many faces it takes."""
    if lines and any(map(_SUM.fullmatch, lines[-1].cells.values())):
        report.warn("rows skipped", f"{sheet.where(lines[-1])}: the total was skipped.")
        lines = lines[:-1]
    weights = [_weight(line.cells.get(column), sheet.where(line, column), report) for line in lines]
    scale = lcm(*(weight.denominator for weight in weights))
    return [(line, int(each * scale)) for line, each in zip(lines, weights, strict=True) if each]


def _weight(cell: str | None, where: str, report: ImportReport) -> Fraction:
    if cell is None:
        report.warn("weights assumed", f"{where}: there is no weight, so 1 was assumed.")
        return Fraction(1)
    if not (number := _WEIGHT.fullmatch(cell)):
        raise Invalid(f"{where}: {quoted(cell)} is not a weight such as 3, 0.5 or 25%.")
    whole, mark, decimals = number.groups("")
    # Whether 1,200 and 1.200 are large or small depends on the country.
    if len(decimals) == 3 and int(whole) and (mark == "," or decimals.endswith("0")):
        raise Invalid(
            f"{where}: {cell} is ambiguous. Write {whole}{decimals}, "
            f"or {whole}.{decimals.rstrip('0') or 0}."
        )
    return round(Fraction(f"{whole}.{decimals or 0}"), _DECIMALS)
