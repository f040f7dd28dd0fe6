"""A file's text as values, and as words fit to keep."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal

# JSON escapes can spell a NUL or half a surrogate pair, and neither can be stored.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h\d|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_PAIR = re.compile(r"([^=]*+)=([^,;=]*+)(?:[,;]|\Z)")
_WIDE_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)}
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?[eE][-+]0\d")
_BETWEEN_VALUES = re.compile(r"\s*")
YES = frozenset({"yes", "y", "x", "true", "1", "[x]", *"\u2713\u2714\u2611\u2705"})
EMPTY = frozenset({"", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "none", "null", "no", "false"})
NO = EMPTY | {"n", "0", "[ ]", *"\u2610\u2717\u2718\u274c"}
SUM = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)
"""The cell that marks a row as the sum of those above."""


def too_large(detail: str) -> Refusal:
    return Refusal("too_large", detail)


def check_lines(text: str) -> None:
    if text.count("\n") > limits.FILE_LINES:
        raise too_large(f"A file has at most {limits.FILE_LINES:,} lines.")


def json_values(text: str) -> list[Any]:
    """The JSON values in `text`: one, or one to a line."""
    # Files edited by hand have raw tabs and line breaks inside their strings.
    decoder = json.JSONDecoder(strict=False)
    values, place = [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, place)) and gap.end() < len(text):
            value, place = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, column {error.colno}"
        raise Invalid(f"{where}: this is not valid JSON ({error.msg}).") from None
    except RecursionError:
        raise Invalid("The JSON is nested too deeply.") from None
    except ValueError:
        raise Invalid("The JSON holds a number that is too long.") from None
    return values


def pairs(values: Iterable[str], option: str, example: str) -> Iterator[tuple[str, str]]:
    """Both sides of each `this=that` in an option's values. Anything else is refused."""
    for value in values:
        rest, place = value.strip(), 0
        while place < len(rest):
            pair = _PAIR.match(rest, place)
            if not pair or not pair[1].strip() or not pair[2].strip():
                detail = f"{option}: {quoted(rest[place:])} is not a pair such as {example}."
                raise Invalid(detail, f"/{option}")
            yield pair[1].strip(), pair[2].strip()
            place = pair.end()


def plain_digits(cell: str) -> str:
    """A cell with full-width digits as ordinary ones, and a spreadsheet's `7.5E+01` as `75`."""
    cell = cell if cell.isascii() else cell.translate(_WIDE_DIGITS)
    return f"{Decimal(cell).normalize():f}" if _EXPONENT.fullmatch(cell) else cell


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def without_html(text: str) -> str:
    """The words of an HTML fragment, on one line."""
    text = _TAG.sub("", _BLOCK_TAG.sub(" ", text))
    return one_line(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))


def quoted(text: str) -> str:
    """Enough of a value to find it by, for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def located(error: Invalid) -> Invalid:
    """The same faults, with the first one's place in its words."""
    (pointer, detail), *more = error.faults
    return Invalid(storable(f"At {pointer}: {detail}") if pointer else detail, pointer, *more)
