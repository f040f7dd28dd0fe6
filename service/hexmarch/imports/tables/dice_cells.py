"""Parsing the cells that are about dice: the die in a header, and the totals of a row."""

import re
from typing import NamedTuple

from hexmarch.dice.notation import parse
from hexmarch.imports.text import plain_digits

_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-"))
_NUMBER = r"([-+]?\d{1,9})"
_WHOLE = rf"{_NUMBER}(?:[.,]0)?"
_RANGE = re.compile(rf"{_WHOLE}\.?(?: ?(?:-{{1,2}}?|to|\.\.\.?|~) ?{_WHOLE})?", re.ASCII)
_AT_MOST = re.compile(
    rf"(?:<=|=<|\u2264|up to) ?{_NUMBER}|{_NUMBER} ?(?:-|(?:or|and) (?:less|lower|under|below))",
    re.ASCII,
)
_AT_LEAST = re.compile(
    rf"(?:>=|=>|\u2265) ?{_NUMBER}|"
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|over|above|greater|up))",
    re.ASCII,
)
_STRICTLY = re.compile(rf"([<>]) ?{_NUMBER}", re.ASCII)
_BETWEEN_KEYS = re.compile(r",(?!0$)|/| or (?=\d)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?[/.]\d\d?[/.]\d{4}|"
    rf"\d\d?[-. ]+{_MONTH}|{_MONTH}[- ]\d\d?",
    re.ASCII | re.IGNORECASE,
)
_TERM = r"(?:\d{0,9}d(?:\d{1,9}|%)|\d{1,2}df\b)"
# Matches a d66 as Foundry has to write it, one die for each digit: `1d6*10+1d6`, `10*1d6+1d6`.
_DIGIT = r"\(?(?:100?[*x\u00d7]\(?1?d[2-8]|1?d[2-8]\)?[*x\u00d7]100?)\)?\+"
_BY_DIGITS = re.compile(rf"(?:{_DIGIT}){{1,2}}\(?1?d[2-8]\)?", re.IGNORECASE)
_DICE = re.compile(rf"(?<![\w.]){_TERM}(?: ?[-+] ?(?:{_TERM}|\d{{1,7}}))*", re.A | re.IGNORECASE)
_AROUND_DICE = re.compile(r"\b(?:dice|die|roll|table|result)\b|[():`*]|\[|\]", re.IGNORECASE)
_HAS_DIGIT = re.compile(r"\d")
_KEY_LENGTH = 40


class Span(NamedTuple):
    """The range of dice totals that selects a row. None is an open end, as in `12+`."""

    low: int | None
    high: int | None


class Die(NamedTuple):
    """The dice found in a heading, and the rest of the heading's words."""

    dice: str
    rest: str


def read_totals(cell: str) -> list[Span]:
    """Parse a cell like `7`, `01-05`, `97-00`, `<=1`, `12+`, `-7 - -1` or `1, 3`; [] if not."""
    if len(cell) > _KEY_LENGTH or not _HAS_DIGIT.search(cell) or is_date(cell):
        return []
    cell = plain_digits(cell)
    key = " ".join(cell.translate(_DASHES).lower().removeprefix('="').strip("*'\"%()").split())
    key = key.removeprefix("natural ").removeprefix("nat ")
    spans = [_span(part.strip()) for part in _BETWEEN_KEYS.split(key)]
    return [span for span in spans if span] if all(spans) else []


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, a dash or `n/a`."""
    return len(cell) < 4 and cell.translate(_DASHES).strip("-").lower() in ("", "n/a")


def is_date(cell: str) -> bool:
    """Whether a cell is a date, which is what a spreadsheet makes of a range such as `1-2`."""
    return bool(_DATE.fullmatch(cell))


def _span(key: str) -> Span | None:
    if match := _RANGE.fullmatch(key):
        low = int(match[1])
        # Percentile dice show 100 as 00.
        return Span(low, 100 if low > 0 and match[2] == "00" else int(match[2] or low))
    if match := _AT_MOST.fullmatch(key):
        return Span(None, int(match[1] or match[2]))
    if match := _AT_LEAST.fullmatch(key):
        return Span(int(match[1] or match[2]), None)
    if match := _STRICTLY.fullmatch(key):
        total = int(match[2])
        return Span(None, total - 1) if match[1] == "<" else Span(total + 1, None)
    return None


def find_dice(text: str) -> Die | None:
    """Find the dice in text such as `d100`, `dice: 1d%`, `Weather (2d6)` or `d6+modifier`."""
    text = text[:200].translate(_DASHES)
    if digits := _BY_DIGITS.search(text.replace(" ", "")):
        return Die("d" + "".join(re.findall(r"[dD](\d)", digits[0])), "")
    if not (found := _DICE.search(text)):
        return None
    dice = re.sub(r"d00\b", "d100", found[0].lower())
    rest = _AROUND_DICE.sub(" ", f"{text[: found.start()]} {text[found.end() :]}")
    return Die(dice, " ".join(rest.split()))


def is_digit_dice(formula: str) -> bool:
    """Whether the whole formula is a d66 or the like, written as in `1d6*10+1d6`."""
    return bool(_BY_DIGITS.fullmatch(formula[:200].replace(" ", "")))


def totals_of(dice: str) -> range:
    """The range from the least total of `dice` to the greatest. Raises ValueError if not dice."""
    notation = parse(dice)
    return range(notation.least, notation.most + 1)


def totals_if_any(die: Die | None) -> range:
    """The totals of a die that was found. With no sound die, an empty range that starts at 1."""
    return totals_of(die.dice) if die and as_notation(die.dice) else range(1, 1)


def as_notation(text: str) -> str | None:
    """`text` in standard dice notation, or None if it is not purely a dice expression."""
    try:
        return parse(text).text if len(text) <= 100 else None
    except ValueError:
        return None
