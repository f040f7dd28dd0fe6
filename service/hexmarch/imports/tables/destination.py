"""Fitting a file's tables to the session that they are for: to its map, and to its own tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hexmarch.atlas.drawing import INLINE
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.rolling import uses_of
from hexmarch.atlas.tables import Table
from hexmarch.atlas.unused_tables import unused_tables
from hexmarch.fields import snake
from hexmarch.imports.tables.usage.summary import TableUsage
from hexmarch.rules.ruleset import Ruleset


@dataclass(frozen=True)
class Destination:
    """What a session already has. The default is for an import with no session."""

    tables: Sequence[Table] = ()
    hexes: Mapping[str, Hex] = field(default_factory=dict)
    default_terrain: str | None = None
    has_rivers: bool = False
    """Whether the map has a route of the kind `river`."""

    @property
    def regions(self) -> list[str]:
        return sorted({hex.region for hex in self.hexes.values() if hex.region})

    @property
    def subtables(self) -> list[str]:
        """The tables that a row may be linked to, since that takes none out of play."""
        uses = zip(self.tables, uses_of(self.tables), strict=True)
        return [table.name for table, use in uses if use == "nested"]

    @property
    def river_is_way(self) -> bool:
        """Whether "River" in a heading means a route, since the map has no hex of watercourse."""
        terrains = {hex.terrain for hex in self.hexes.values()}
        return self.has_rivers and not any("watercourse" in (it or "") for it in terrains)

    def with_settings(self, tables: list[Table], keeps_use: bool) -> list[Table]:
        """The tables, with what the session knows of each and the file cannot say."""
        uses = zip(self.tables, uses_of(self.tables), strict=True)
        olds = {snake(table.name): (table, use) for table, use in uses}
        ids, own_links = {snake(table.name) for table in tables}, links_of(tables)
        linked = links_of(table for table in self.tables if snake(table.name) not in ids)

        def settings(new: Table) -> dict[str, Any]:
            is_part = keeps_use and snake(new.name) in linked and not (new.use or new.when)
            kept: dict[str, Any] = {"use": "nested"} if is_part else {}
            old, use = olds.get(snake(new.name), (None, None))
            if not old:
                return kept
            kept["secret"] = new.secret or (None if snake(new.name) in own_links else old.secret)
            # Corrected alone, a subtable or a part of the weather is still that.
            is_unmoved = new.use in (None, "nested") and new.filed_under in (None, old.filed_under)
            waits = use == "nested" and (is_unmoved or snake(new.name) in linked)
            is_piece = len(tables) == 1 and (waits or old.part)
            if keeps_use and (old.set_by_hand or is_piece):
                kept |= {"use": use, "when": old.when, "set_by_hand": old.set_by_hand}
                kept["part"] = old.part or new.part
                kept["filed_under"] = new.filed_under or old.filed_under
            return kept

        return [table.model_copy(update=settings(table)) for table in tables]

    def note_unused(self, tables: list[Table], usage: list[TableUsage], rules: Ruleset) -> None:
        """Add to the summary of each table that fits no hex of the map."""
        if not self.hexes:
            return
        unused = unused_tables(tables, rules, self.hexes, self.default_terrain)
        nowhere = {it.table for it in unused if it.code == "fits_nowhere"}
        for it in usage:
            if it.table in nowhere:
                it.summary += " Your map has no such place yet."


def linked_names(table: Table) -> list[str]:
    """What a table's rows hold between `[[` and `]]`, as written and in order, each once."""
    texts = (f"{row.text} {row.secret}" for row in table.rows)
    return [*dict.fromkeys(name for text in texts for name in INLINE.findall(text))]


def links_of(tables: Iterable[Table]) -> set[str]:
    """The names, as ids, that the rows of these tables roll on."""
    return {snake(name) for table in tables for name in linked_names(table)}
