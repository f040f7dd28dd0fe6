"""The query parameters for importing tables."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from hexmarch import limits
from hexmarch.atlas.tables import Use, When
from hexmarch.dice.notation import DiceText
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import Input, Name, Text, as_invalid, spelled
from hexmarch.imports.option_pairs import parse_pairs
from hexmarch.imports.source import Encoding
from hexmarch.rules.ruleset import Ruleset

TableFormat = Literal["foundry", "markdown", "csv", "xlsx", "hexmarch"]
_ALIASES = {
    "foundryvtt": "foundry",
    "rolltable": "foundry",
    "md": "markdown",
    "obsidian": "markdown",
    "tsv": "csv",
    "excel": "xlsx",
}
_Results = Literal["auto", "split", "join", "regions"]
_BareDice = Literal["roll", "keep"]
_WHEN_FIELDS = {name.removesuffix("s"): name for name in When.model_fields} | {"hex": "hexes"}
_FLAGS = {"true": True, "false": False}


class TableOptions(Input):
    """How to read a file of tables. Everything may be left out."""

    format: Annotated[TableFormat, spelled("format", TableFormat, _ALIASES)] | None = None
    """Recognised when left out. `csv` covers tabs and semicolons too."""
    encoding: Encoding | None = None
    """Such as `windows-1251`. By default Unicode, or failing that Windows-1252."""
    results: Annotated[_Results, spelled("way to read results", _Results)] = "auto"
    """What several result columns are: `split` makes a table of each, `join` one result, and
    `regions` a table for the region that each names."""
    name: Name | None = None
    """For a table that the file does not name."""
    dice: DiceText | None = None
    """For a table of numbered rows whose dice the file does not give."""
    sheet: Name | None = None
    """One sheet of a workbook, by name or number from 1. By default all that are visible."""
    use: Use | None = None
    """What the tables are for, in place of what their headings say."""
    when: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """Where and when they apply, as `terrain=swamp,season=winter`. Also `region`, `hex`, `time`,
    `route`, `fire`, `settlement` and `except_terrain`. Each replaces what the headings say of it,
    and `any` drops it all."""
    terrain: list[Text] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """What the words of a heading mean, as `coast=water`. `=null` stops a guess."""
    region: list[Name] = Field(default=[], max_length=limits.RULE_ENTRIES)
    """A region of the map. A table whose heading names it is rolled there. Repeatable. For a
    session, by default the regions of its map."""
    bare_dice: Annotated[_BareDice, spelled("way to read dice", _BareDice)] = "roll"
    """Whether the dice of a result such as `2d6 goblins` are rolled, or kept as words."""
    note: Annotated[Name, Field(max_length=90, pattern=r"^[^\x00\[\]#]*$")] | None = None
    """The name of an Obsidian note. Its tables, and links to any note's, become `Note#name`."""


def parse_when_option(values: list[str], rules: Ruleset) -> dict[str, Any] | None:
    """Parse the `when` option into fields of `When`: None if it is absent, and {} for `any`.

    A field, value or terrain that does not exist raises Invalid.
    """
    if not values:
        return None
    fields: dict[str, Any] = {}
    try:
        if values[0].lstrip().startswith("{"):
            fields = When.model_validate_json(values[0]).model_dump(exclude_defaults=True)
        elif [value.lower() for value in values] != ["any"]:
            for name, value in parse_pairs(values, "when", "terrain=swamp"):
                field = _WHEN_FIELDS.get(name.lower(), name.lower())
                if field not in When.model_fields:
                    raise Invalid(unknown("condition", name, When.model_fields), "/when")
                is_list = When.model_fields[field].default == []
                single = _FLAGS.get(value.lower(), value)
                fields[field] = [*fields.get(field, ()), value] if is_list else single
        when = When(**fields)
        when.check(rules, "")
    except ValidationError as error:
        raise Invalid(as_invalid(error).detail, "/when") from None
    except Invalid as error:
        # Point at the query parameter as a whole, and not at a field inside it.
        raise Invalid(error.detail, "/when") from None
    return when.model_dump(exclude_defaults=True)
