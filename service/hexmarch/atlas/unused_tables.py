"""Which of a referee's tables can never be drawn on a map, and why."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from hexmarch import budget, limits
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.rolling import part_of, reached, rolled_on, uses_of
from hexmarch.atlas.tables import Table, Use, When
from hexmarch.fields import Output, snake
from hexmarch.rules.ruleset import Ruleset

# A set of tables is an integer with a bit for each, so that a hex costs the same however many
# tables there are. For one field of `when`, a ranking lists the sets that fit, the closest first.
_Ranking = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class UnusedTable(Output):
    """A table that play will never draw."""

    code: Literal["fits_nowhere", "outranked", "never_rolled_on"]
    table: str
    detail: str
    outranked_by: str | None = None
    """A table that is drawn in its place."""


def unused_tables(
    tables: Sequence[Table], rules: Ruleset, hexes: Mapping[str, Hex], default_terrain: str | None
) -> list[UnusedTable]:
    """A warning for each table that no hex, way, season or time leads to, in the tables' order.

    A hex with no terrain may turn out to be of any, and so may every hex of an empty map. A table
    that says `use: nested` is there to be rolled by name, and gets no warning. Nothing is refused:
    if the tables tell apart more than `limits.TABLE_PLACES` kinds of hex, there are no warnings.
    """
    uses = uses_of(tables, rules)
    whens = [table.when or When() for table in tables]
    places = _places(whens, rules, hexes, default_terrain) if tables else None
    if places is None:
        return []
    drawn: set[int] = set()
    beaten: dict[int, int] = {}
    contests: dict[tuple[Use, str], int] = defaultdict(int)
    for index, (table, use) in enumerate(zip(tables, uses, strict=True)):
        if use != "nested":
            contests[use, part_of(table, use)] |= 1 << index
    moments = {use: _moments(whens, use, rules) for use in {use for use, _ in contests}}
    for (use, _), rivals in contests.items():
        fitted = 0
        for place, moment in product(places, moments[use]):
            budget.spend()
            # In the order in which `TableSet` weighs them.
            fitting, winner = _choose(rivals, (*place[:2], *moment[:2], *place[2:], *moment[2:]))
            if fitting:
                drawn.add(winner)
                beaten |= dict.fromkeys(_indexes(fitting & ~fitted), winner)
                fitted |= fitting
    by_name = {index for index, table in enumerate(tables) if table.use == "nested"}
    used = reached(drawn | by_name, rolled_on(tables, rules))
    return [
        _warning(table, uses[index], tables[beaten[index]] if index in beaten else None)
        for index, table in enumerate(tables)
        if index not in used
    ]


def _ranker(wanted: Iterable[Iterable[str]]) -> Callable[..., _Ranking]:
    """Given what each table asks of one field, a function that ranks them for its values."""
    by_value: dict[str | None, int] = defaultdict(int)
    asking = 0
    for index, values in enumerate(wanted):
        for value in values:
            by_value[value] |= 1 << index
            asking |= 1 << index
    return lambda *values: (*(by_value.get(value, 0) for value in values), ~asking)


def _places(
    whens: list[When], rules: Ruleset, hexes: Mapping[str, Hex], default_terrain: str | None
) -> set[tuple[_Ranking, ...]] | None:
    """Each kind of place that the tables tell apart on this map; None if there are too many."""
    by_hex = _ranker(when.hexes for when in whens)
    by_region = _ranker(map(snake, when.regions) for when in whens)
    by_terrain = _ranker(when.terrains for when in whens)
    by_exception = _ranker(when.except_terrains for when in whens)
    grounds: dict[str, _Ranking] = {}
    for id, it in rules.grounds.items():
        named, of_kind, of_class, general = by_terrain(id, it.kind, it.terrain_class)
        kept = ~by_exception(id)[0]
        grounds[id] = named, of_kind & kept, of_class & kept, general
    listed = {(by_hex(id), hex.region, hex.terrain, hex.settlement) for id, hex in hexes.items()}
    if default_terrain or not hexes:
        unlisted = {id for when in whens for id in when.hexes if id not in hexes}
        listed |= {(by_hex(id), None, default_terrain, not hexes) for id in (None, *unlisted)}
    spots = {
        (hex, by_region(region and snake(region)), grounds.get(terrain or ""), settlement)
        for hex, region, terrain, settlement in listed
    }
    any_ground = set(grounds.values())
    places: set[tuple[_Ranking, ...]] = set()
    urban, rural = (
        sum(1 << index for index, when in enumerate(whens) if when.settlement is wanted)
        for wanted in (True, False)
    )
    # A settlement's hex has wilds too.
    wilds, town = (~urban,), (urban, ~(urban | rural))
    for hex, region, ground, settlement in spots:
        settings: list[_Ranking] = [wilds, town] if settlement else [wilds]
        places.update(product(settings, [hex], [region], [ground] if ground else any_ground))
        if len(places) > limits.TABLE_PLACES:
            return None
    return places


def _moments(whens: list[When], use: Use, rules: Ruleset) -> set[tuple[_Ranking, ...]]:
    by_fire = _ranker([] if when.fire is None else [str(when.fire)] for when in whens)
    by_route = _ranker(when.routes for when in whens)
    by_season = _ranker(when.seasons for when in whens)
    by_time = _ranker([when.time] if when.time else [] for when in whens)
    # Weather, mishaps and game are only ever drawn by day, and out of camp.
    times = ("day", "night") if use == "encounter" else ("day",)
    fires = (None, "True", "False") if use == "encounter" else (None,)
    routes = "wild", "river", *rules.routes
    choices = (by_fire, fires), (by_route, routes), (by_season, rules.seasons), (by_time, times)
    return set(product(*(set(map(rank, values)) for rank, values in choices)))


def _choose(rivals: int, rankings: tuple[_Ranking, ...]) -> tuple[int, int]:
    """The tables that fit, and the index of the one that `TableSet.draw` takes."""
    for ranking in rankings:
        fitting = 0
        for tables in ranking:
            fitting |= tables
        rivals &= fitting
    best = rivals
    for ranking in rankings if rivals else ():
        best = next(best & tables for tables in ranking if best & tables)
    return rivals, next(_indexes(best), -1)


def _indexes(tables: int) -> Iterator[int]:
    while tables:
        yield (tables & -tables).bit_length() - 1
        tables &= tables - 1


def _warning(table: Table, use: Use, rival: Table | None) -> UnusedTable:
    start = f"The table {table.name!r} is never drawn"
    if use == "nested":
        detail = f"{start}: only tables that are never drawn roll on it. Give it a use of its own."
        return UnusedTable("never_rolled_on", table.name, detail)
    if rival:
        detail = f"{start}: wherever it applies, another such as {rival.name!r} is chosen first."
        return UnusedTable("outranked", table.name, detail, rival.name)
    detail = f"{start}: no hex of the map, at any time, meets all of its conditions."
    return UnusedTable("fits_nowhere", table.name, detail)
