"""What a key says of one hex, whether in a row, under a heading, in a note or in a list."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexmarch.imports.maps.keys.columns import Columns
from hexmarch.imports.places import Place


class Field(NamedTuple):
    """A cell of a table, a value in JSON or YAML, or a line of a note."""

    role: str
    """What `role_of` gives for the name, such as `terrain`; or "" for a field that is not read."""
    text: str
    name: str = ""
    """What the file calls the field."""
    secret: bool = False
    """The field is in a hidden column, or in a part of a note that is the referee's."""
    about: str = ""
    """What the referee alone is told of a feature."""


@dataclass(slots=True)
class Record:
    """The fields about one hex."""

    where: Place
    fields: dict[str, list[Field]] = field(default_factory=dict)
    """By role, each in the order given."""
    hidden: bool = False
    """The record is in a hidden row, or under a heading or in a folder that is secret."""

    def add(self, field: Field) -> None:
        self.fields.setdefault(field.role, []).append(field)

    def of(self, *roles: str) -> list[Field]:
        return [field for role in roles for field in self.fields.get(role, ())]

    def text(self, role: str) -> str:
        """The text of the first field with this role, or ""."""
        return self.fields[role][0].text if role in self.fields else ""

    @property
    def is_placed(self) -> bool:
        return "hex" in self.fields or self.fields.keys() >= {"x", "y"}


class Key(NamedTuple):
    """Records whose ids are written in one way."""

    records: list[Record]
    columns: Columns | None = None
    """None unless the records are a table's rows."""
