"""What a key says of one hex, whether in a row, under a heading, in a note or in a list."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from hexmarch.imports.places import Place


@dataclass(slots=True)
class Record:
    """The texts about one hex, each under its role: `hex`, `terrain`, `name` and so on."""

    where: Place
    texts: dict[str, list[str]] = field(default_factory=dict)
    hidden: bool = False
    descriptions: dict[str, str] = field(default_factory=dict)
    """What the referee alone is told of a feature, by the feature's text."""

    def text(self, role: str) -> str:
        """The first text with this role, or ""."""
        return texts[0] if (texts := self.texts.get(role)) else ""

    def add(self, role: str, text: str) -> None:
        self.texts.setdefault(role, []).append(text)

    @property
    def is_placed(self) -> bool:
        return "hex" in self.texts or self.texts.keys() >= {"x", "y"}


@dataclass(slots=True)
class Key:
    """Records whose ids are written in one way."""

    records: list[Record]
    axes: Literal["xy", "qr", "qrs"] = "xy"
    """What the key calls its coordinates, which hints at whether they are axial."""
    id_column: int | None = None
    """For messages, a table's column of ids, from 1."""
    roles: frozenset[str] = frozenset()
    """The roles of a table's columns. Empty if the records are not a table's rows."""
    unread: Sequence[str] = ()
    """The headings of the columns that have no role."""
    hidden_roles: frozenset[str] = frozenset()
    """The roles of the columns that a workbook hides."""
