"""When each of a referee's tables will be used, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from hexmarch.atlas.rolling import TableSet, part_of, uses_of
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.dice.rolls import SeededDice
from hexmarch.errors import Invalid
from hexmarch.fields import Output
from hexmarch.imports.report import ImportReport
from hexmarch.imports.tables.usage.families import CLASS_TERRAINS, condition_keys, unbeaten
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.words import listed, spaced

_PURPOSES: dict[Use, str] = {
    "encounter": "for encounters",
    "weather": "for the weather",
    "mishap": "for the mishaps of a lost party",
    "game": "for game when hunting",
}
_PLACES = "regions", "terrains", "hexes", "routes", "seasons"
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
    whens = [table.when or When() for table in tables]
    keys = list(map(condition_keys, uses, whens, map(part_of, tables, uses)))
    reaches = _terrains_won(whens, keys, rules)
    for table, use, when, (key, *_), reach in zip(tables, uses, whens, keys, reaches, strict=True):
        terrains = frozenset(when.terrains), frozenset(when.except_terrains)
        winner = first.setdefault((key, terrains), table)
        rival = None if use == "nested" or winner is table else winner.name
        if use == "nested":
            summary = "Rolled only by name, or when another table rolls on it."
            summary += " The players are not told its results." * bool(table.secret)
        elif rival:
            summary = f"Not rolled {_PURPOSES[use]}: {rival!r} applies as widely, and comes first."
        elif when.terrains and not reach:
            summary = f"Not rolled {_PURPOSES[use]}: none of the ruleset's terrains is left to it."
        else:
            purpose = f"as part of the weather ({table.part})" if part_of(table, use) else ""
            summary = f"Rolled {purpose or _PURPOSES[use]} {_conditions(when, reach, rules)}."
        usage.append(TableUsage(table.name, use, summary, rival, _sample(table, rollable, dice)))
    return usage


def place_of(when: When | None) -> str:
    """A few words for where and when a table applies, such as "swamp, night"; or ""."""
    when = when or When()
    firsts = (values[0][:40] for name in _PLACES if (values := getattr(when, name)))
    return ", ".join(spaced(it) for it in (*firsts, when.settlement and "town", when.time) if it)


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


def _terrains_won(
    whens: list[When], keys: list[list[object]], rules: Ruleset
) -> Iterator[list[str]]:
    """For each table, the terrains where it matches, by name, kind or class, and beats the rest."""
    ranks = [
        {id: -fit for id, ground in rules.grounds.items() if (fit := when.closeness(ground))}
        for when in whens
    ]
    first: dict[object, int] = {}
    for index, terrains in enumerate(unbeaten(keys, ranks)):
        # Of equally close tables, the first is rolled.
        won = [t for t in terrains if first.setdefault((keys[index][0], t), index) == index]
        yield sorted(won, key=lambda terrain: terrain not in whens[index].terrains[:1])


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
