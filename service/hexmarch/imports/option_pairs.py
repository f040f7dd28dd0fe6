"""Options that are written as `this=that,this=that`."""

import re
from collections.abc import Iterable, Iterator

from hexmarch.errors import Invalid
from hexmarch.imports.text import quoted

_PAIR = re.compile(r"([^=]*+)=([^,;=]*+)(?:[,;]|\Z)")


def parse_pairs(values: Iterable[str], option: str, example: str) -> Iterator[tuple[str, str]]:
    """Yield the two sides of each `this=that` in `values`. Refuses any other text."""
    for value in values:
        rest, place = value.strip(), 0
        while place < len(rest):
            pair = _PAIR.match(rest, place)
            if not pair or not pair[1].strip() or not pair[2].strip():
                detail = f"{option}: {quoted(rest[place:])} is not a pair such as {example}."
                raise Invalid(detail, f"/{option}")
            yield pair[1].strip(), pair[2].strip()
            place = pair.end()
