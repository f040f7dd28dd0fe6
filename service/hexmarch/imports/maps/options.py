"""The query parameters for importing a map."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch import limits
from hexmarch.atlas.grid import Layout
from hexmarch.fields import Input, Name, Text, spelled
from hexmarch.imports.source import Encoding

MapFormat = Literal[
    "text_mapper", "csv", "xlsx", "markdown", "json", "yaml", "zip", "worldographer", "hexmarch"
]
_ALIASES = {
    "tsv": "csv",
    "excel": "xlsx",
    "obsidian": "text_mapper",
    "wxx": "worldographer",
    "md": "markdown",
    "yml": "yaml",
}
_Coordinates = Literal["offset", "axial"]


class MapOptions(Input):
    """How to read a map file. Everything may be left out."""

    format: Annotated[MapFormat, spelled("format", MapFormat, _ALIASES)] | None = None
    """Recognised when left out. `csv` covers tabs, semicolons and a Markdown table too, and
    `json` covers `hexmarch`."""
    encoding: Encoding | None = None
    """Such as `windows-1251`. By default Unicode, or failing that Windows-1252."""
    layout: Layout | None = None
    """Replaces the layout that the file gives, or that would be assumed."""
    terrain: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """What the file's words mean, as `sludge forest=swamp`. `blank` is a hex with no terrain,
    and `=null` stops a guess."""
    default_terrain: Name | None = None
    """Covers every hex that the file does not list."""
    columns: Text | None = None
    """Where a hex key keeps what, by a column's number, letter or heading, or a field's name:
    `hex=4,terrain=5,name=6`.
    Also `x`, `y`, `notes`, `region`, `feature`, `settlement` and `hidden`."""
    coordinates: Annotated[_Coordinates, spelled("kind of coordinates", _Coordinates)] | None = None
    """What a hex key's `x` and `y`, or `q` and `r`, are. `offset` is a column and a row."""
    sheet: Name | None = None
    """Which sheet of a workbook or `text-mapper` block of a note, by name or number from 1; or
    which list in JSON or YAML, by name."""
    level: Annotated[str, Field(pattern=r"^[0-9]{1,2}$")] | None = None
    """Which level of a Text Mapper map. By default the first."""
    route: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """What Text Mapper's path types mean, as `canyon=track`."""
