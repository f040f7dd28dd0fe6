"""Reading a file as JSON, and saying where in it a fault lies."""

import json
import re
from typing import Any

from hexmarch.errors import Invalid
from hexmarch.imports.text import storable

_BETWEEN_VALUES = re.compile(r"\s*")
_IN_PLAIN_WORDS = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing",
    "Expecting ':' delimiter": "a colon is missing",
    "Expecting value": "a value is missing, or text lacks its quotation marks",
    "Expecting property name enclosed in double quotes": "a spare comma, or an unquoted name",
}


def json_values(text: str) -> list[Any]:
    """Parse `text` as one JSON value, or as one value on each line. Refuses invalid JSON."""
    # Files edited by hand have raw tabs and line breaks inside their strings.
    decoder = json.JSONDecoder(strict=False)
    values, place = [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, place)) and gap.end() < len(text):
            value, place = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        where = f"Line {error.lineno}, column {error.colno}"
        cause = _IN_PLAIN_WORDS.get(error.msg, error.msg)
        raise Invalid(f"{where}: this is not valid JSON ({cause}).") from None
    except RecursionError:
        raise Invalid("The JSON is nested too deeply.") from None
    except ValueError:
        raise Invalid("The JSON holds a number that is too long.") from None
    return values


def with_location(error: Invalid) -> Invalid:
    """A copy of `error` whose message starts with the JSON pointer of its first fault."""
    (pointer, detail), *more = error.faults
    return Invalid(storable(f"At {pointer}: {detail}") if pointer else detail, pointer, *more)
