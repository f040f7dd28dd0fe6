"""Converting a column of weights or percentages to faces of one die."""

import re
from fractions import Fraction
from itertools import pairwise
from math import lcm

from hexmarch.imports.places import Place
from hexmarch.imports.report import ImportReport
from hexmarch.imports.sheets import Line, Sheet
from hexmarch.imports.tables.parsed import BadTable
from hexmarch.imports.text import plain_digits, quoted

_WEIGHT = re.compile(r"(?=[.,]?\d)(\d{0,7})(?:([.,])(\d{1,20}))? ?%?", re.ASCII)
_DECIMALS = 4


def read_weights(lines: list[Line], column: int, sheet: Sheet, report: ImportReport) -> list[int]:
    """How many faces of the die each line takes. Raises BadTable for a cell that is no weight."""
    weights = [_weight(line.cells.get(column), sheet.where(line, column), report) for line in lines]
    steps = [after - before for before, after in pairwise([Fraction(0), *weights])]
    # Weights that rise to 100% must be cumulative, or the last would leave the rest no chance.
    if len(weights) > 2 and weights[-1] in (1, 100) and min(steps) > 0:
        message = "the chances rise to a certainty, so each was read as a running total."
        report.warn("weights_assumed", message, sheet.where(lines[0], column))
        weights = steps
    scale = lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]


def _weight(cell: str | None, where: Place, report: ImportReport) -> Fraction:
    if cell is None:
        report.warn("weights_assumed", "there is no weight, so 1 was assumed.", where)
        return Fraction(1)
    if not (number := _WEIGHT.fullmatch(plain_digits(cell))):
        raise BadTable(where, f"{quoted(cell)} is not a weight such as 3, 0.5 or 25%.")
    whole, mark, decimals = number.groups("")
    # 1,200 and 1.200 mean a thousand or so in some countries, and 1.2 in others.
    if len(decimals) == 3 and int(whole or 0) and (mark == "," or decimals.endswith("0")):
        raise BadTable(
            where,
            f"{cell} is ambiguous. Write {whole}{decimals}, "
            f"or {whole}.{decimals.rstrip('0') or 0}.",
        )
    return round(Fraction(f"{whole or 0}.{decimals or 0}"), _DECIMALS)
