"""What a caller may say about a map file."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.atlas.grid import Layout
from hexmarch.errors import Invalid
from hexmarch.fields import Input, Name, Text, spelled
from hexmarch.imports.text import quoted

MapFormat = Literal["text_mapper", "csv", "xlsx", "worldographer", "hexmarch"]
_ALIASES = {
    "tsv": "csv",
    "excel": "xlsx",
    "obsidian": "text_mapper",
    "wxx": "worldographer",
    "json": "hexmarch",
}
_PAIR = re.compile(r"([^=]*+)=([^,;=]*+)(?:[,;]|\Z)")


class MapOptions(Input):
    """How to read a map file. Everything may be left out."""

    format: Annotated[MapFormat, spelled("format", MapFormat, _ALIASES)] | None = None
    """Recognised when left out. `csv` covers tabs and semicolons too."""
    layout: Layout | None = None
    """Replaces the layout that the file gives, or that would be assumed."""
    terrain: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """What the file's words mean, as `sludge forest=swamp`. `blank` is a hex with no terrain,
    and `=null` stops a guess."""
    default_terrain: Name | None = None
    """Covers every hex that the file does not list."""
    columns: Text | None = None
    """Where a hex key keeps what, by number, letter or heading: `hex=4,terrain=5,name=6`.
    Also `x`, `y`, `notes`, `region`, `feature` and `settlement`."""
    sheet: Name | None = None
    """Which sheet of a workbook or `text-mapper` block of a note, by name or number from 1."""
    level: Annotated[str, Field(pattern=r"^[0-9]{1,2}$")] | None = None
    """Which level of a Text Mapper map. By default the first."""
    route: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """What Text Mapper's path types mean, as `canyon=track`."""


def pairs(values: Iterable[str], option: str, example: str) -> Iterator[tuple[str, str]]:
    """Both sides of each `this=that`. One value may hold several, with commas between."""
    for value in values:
        rest, place = value.strip(), 0
        while place < len(rest):
            pair = _PAIR.match(rest, place)
            if not pair or not pair[1].strip() or not pair[2].strip():
                detail = f"{option}: {quoted(rest[place:])} is not a pair such as {example}."
                raise Invalid(detail, f"/{option}")
            yield pair[1].strip(), pair[2].strip()
            place = pair.end()
