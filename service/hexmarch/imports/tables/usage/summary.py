"""When each of a referee's tables will be used, in words."""

from collections import defaultdict
from dataclasses import dataclass

from hexmarch.atlas.rolling import TableSet, part_of, uses_of
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.dice.rolls import SeededDice
from hexmarch.errors import Invalid
from hexmarch.fields import Output
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.usage.families import CLASS_TERRAINS, condition_keys
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.words import listed, spaced

_PURPOSES: dict[Use, str] = {
    "encounter": "for encounters",
    "weather": "for the weather",
    "mishap": "for the mishaps of a lost party",
    "game": "for game when hunting",
}
_SHOWN = 16
_SAMPLE_LENGTH = 300


@dataclass(slots=True)
class TableUsage(Output):
    """When a table will be used in play. Its `when` is on the table itself."""

    table: str
    use: Use
    summary: str
    outranked_by: str | None
    """An earlier table with the same `use` and `when`, which is always drawn in its place."""
    sample: str | None
    """One result, cut to 300 characters. None if rolling on the table passes a limit."""


def usage_of(tables: list[Table], rules: Ruleset) -> list[TableUsage]:
    """Describe when each table will be used, in the order of `tables`."""
    first: dict[object, Table] = {}
    usage = []
    uses = uses_of(tables, rules)
    # All the samples share one request's limit on dice.
    rollable, dice = TableSet(tables, rules=rules), SeededDice("sample")
    keys = [
        condition_keys(use, table.when or When(), part_of(table, use))
        for table, use in zip(tables, uses, strict=True)
    ]
    reaches = _terrains_won(tables, keys, rules)
    for table, use, (key, *_), reach in zip(tables, uses, keys, reaches, strict=True):
        when = table.when or When()
        winner = first.setdefault((key, frozenset(when.terrains)), table)
        rival = None if use == "nested" or winner is table else winner.name
        if use == "nested":
            summary = "Rolled only by name, or when another table rolls on it."
        elif rival:
            summary = f"Not rolled {_PURPOSES[use]}: {rival!r} applies as widely, and comes first."
        elif when.terrains and not reach:
            summary = f"Not rolled {_PURPOSES[use]}: none of the ruleset's terrains is left to it."
        else:
            purpose = f"as part of the weather ({table.part})" if part_of(table, use) else ""
            summary = f"Rolled {purpose or _PURPOSES[use]} {_conditions(when, reach, rules)}."
        usage.append(TableUsage(table.name, use, summary, rival, _sample(table, rollable, dice)))
    return usage


def _sample(table: Table, tables: TableSet, dice: SeededDice) -> str | None:
    try:
        drawn = tables.roll(table, dice)
    except Invalid:
        return None
    return (drawn.text or drawn.secret or "")[:_SAMPLE_LENGTH]


def report_outranked(usage: list[TableUsage], report: ImportReport) -> None:
    """Warn of each table that is never rolled because an earlier one has the same conditions."""
    for it in usage:
        if rival := it.outranked_by:
            purpose = _PURPOSES[it.use]
            message = f"{it.table!r} is not rolled {purpose}, since {rival!r} comes first."
            report.warn("tables_outranked", f"{message} Give it a place or a time of its own.")


def _terrains_won(tables: list[Table], keys: list[list[object]], rules: Ruleset) -> list[list[str]]:
    """For each table, the terrains where it matches, by name, kind or class, and beats the rest."""
    whens = [table.when or When() for table in tables]
    matches = [
        {
            terrain: (closeness, -index)
            for terrain, ground in rules.grounds.items()
            for closeness, name in enumerate((ground.terrain_class, ground.kind, terrain))
            if name in when.terrains
        }
        for index, when in enumerate(whens)
    ]
    best: dict[object, dict[str, tuple[int, int]]] = defaultdict(dict)
    for (key, *_), fits in zip(keys, matches, strict=True):
        own = best[key]
        own |= {terrain: max(fit, own.get(terrain, fit)) for terrain, fit in fits.items()}
    reaches = []
    for rivalries, when, fits in zip(keys, whens, matches, strict=True):
        own, *wider = (best[key] for key in rivalries)
        # A rival that covers more seasons or times wins only if it matches the terrain better.
        won = [t for t, fit in fits.items() if own[t] == fit]
        won = [t for t in won if all(other.get(t, (0,))[0] <= fits[t][0] for other in wider)]
        reaches.append(sorted(won, key=lambda terrain: terrain not in when.terrains[:1]))
    return reaches


def _conditions(when: When, reach: list[str], rules: Ruleset) -> str:
    real = [terrain for terrain in rules.terrains if terrain not in CLASS_TERRAINS]
    rest = [terrain for terrain in real if terrain not in reach]
    reach = [terrain for terrain in reach if terrain in real] or reach
    is_most = 0 < len(rest) < len(reach)
    settlements = [] if when.settlement is None else ["settlements"]
    fire = [] if when.fire is None else ["with a fire" if when.fire else "with no fire"]
    lists = (
        ("in" if when.settlement else "outside", settlements),
        ("in hex", when.hexes),
        ("in a camp", fire),
        ("on a", [way for way in when.routes if way != "wild"]),
        ("or off" if when.routes[1:] else "off", ["any route"] * ("wild" in when.routes)),
        ("in the region", when.regions),
        ("in any terrain but" if is_most else "in", [*map(spaced, rest if is_most else reach)]),
        ("in", when.seasons),
        ("by", [when.time] if when.time else []),
    )
    phrases = [
        f"{lead} {listed([*names[:_SHOWN], *['others'] * (len(names) > _SHOWN)], 'or')}"
        for lead, names in lists
        if names
    ]
    return ", ".join(phrases) or "wherever no closer table applies"
