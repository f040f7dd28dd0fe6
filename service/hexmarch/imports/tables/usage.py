"""When each imported table will be used, for the reply."""

from dataclasses import dataclass

from hexmarch.atlas.rolling import uses_of
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.fields import Output
from hexmarch.imports.report import ImportReport, Remedy
from hexmarch.travel.words import spaced

_PURPOSES: dict[Use, str] = {
    "encounter": "for encounters",
    "weather": "for the weather",
    "mishap": "for the mishaps of a lost party",
    "game": "for game when hunting",
}
_SHOWN = 8


@dataclass(slots=True)
class TableUsage(Output):
    """When a table will be used in play. Its `when` is on the table itself."""

    table: str
    use: Use
    summary: str
    outranked_by: str | None
    """An earlier table with the same `use` and `when`, which is always drawn in its place."""


def usage_of(tables: list[Table], report: ImportReport) -> list[TableUsage]:
    """An entry for each table, and a warning for each that another always beats."""
    first: dict[tuple[object, ...], Table] = {}
    usage = []
    for table, use in zip(tables, uses_of(tables), strict=True):
        when = table.when or When()
        lists = [
            frozenset(each) for each in (when.hexes, when.regions, when.terrains, when.seasons)
        ]
        winner = first.setdefault((use, when.time, when.settlement, *lists), table)
        rival = None if use == "nested" or winner is table else winner.name
        if use == "nested":
            summary = "Rolled only by name, or when another table rolls on it."
        elif rival:
            summary = f"Not rolled {_PURPOSES[use]}: {rival!r} applies as widely, and comes first."
            remedy = Remedy("when", "Give it a `when` or a `use` of its own.")
            message = f"{table.name!r} is not rolled {_PURPOSES[use]}, since {rival!r} comes first."
            report.warn("tables_outranked", message, remedy=remedy)
        else:
            summary = f"Rolled {_PURPOSES[use]} {_conditions(when)}."
        usage.append(TableUsage(table.name, use, summary, rival))
    return usage


def _conditions(when: When) -> str:
    lists = (
        (
            "in" if when.settlement else "outside",
            [] if when.settlement is None else ["settlements"],
        ),
        ("in hex", when.hexes),
        ("in the region", when.regions),
        ("in", [spaced(terrain) for terrain in when.terrains]),
        ("in", when.seasons),
        ("by", [when.time] if when.time else []),
    )
    phrases = [
        f"{lead} {' or '.join(names[:_SHOWN])}{' or others' if len(names) > _SHOWN else ''}"
        for lead, names in lists
        if names
    ]
    return ", ".join(phrases) or "wherever no closer table applies"
