"""A file's bytes as text, and its text as words fit to keep."""

import html
import json
import re
from typing import Any

from charset_normalizer import from_bytes

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal

_NOT_TEXT = (
    "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, "
    "or a spreadsheet as CSV or xlsx."
)
_BINARY = re.compile(r"[\x00-\x08]")
# JSON escapes can spell a NUL or half a surrogate pair, and neither can be stored.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
_BLOCK_TAG = re.compile(r"</?(?:br|p|div|li|ul|ol|tr|td|th|h\d|hr)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*+(?:[\s/][^<>]*+)?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_BETWEEN_VALUES = re.compile(r"\s*")


def too_large(detail: str) -> Refusal:
    return Refusal("too_large", detail)


def check_size(data: bytes) -> None:
    if not data.strip():
        raise Invalid("The file is empty. Send its bytes as the body of the request.")
    if len(data) > limits.FILE_BYTES:
        raise too_large(f"A file has at most {limits.FILE_BYTES >> 20} MB.")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252 as text whose lines end in a line feed."""
    # With next to nothing sampled, the first encoding that decodes wins. Judged by how the text
    # looks, a short file with one curly quote often comes out wrong.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Invalid(_NOT_TEXT)
    text = str(match).replace("\r\n", "\n").replace("\r", "\n")
    if control := _BINARY.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Invalid(f"Line {line} holds the control character {control[0]!r}. {_NOT_TEXT}")
    return text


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
