"""The sketches of a session: the referee's from the truth, the players' from their own map."""

from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

from hexmarch import budget
from hexmarch.atlas.features import feature_keys
from hexmarch.atlas.grid import Window, col_row, face_of, grid_place, neighbours
from hexmarch.atlas.maps import Hex
from hexmarch.atlas.terrain_index import UNLISTED
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.state import Knowledge, State
from hexmarch.expedition.model.views import Chart, CommonChart
from hexmarch.expedition.model.world import World
from hexmarch.expedition.setup import DEFAULT_START
from hexmarch.pictures.sketch import Line, Marker, Site, Sketch, Tile
from hexmarch.pictures.view import choose_window
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.terrain import ground_of


class Exploration(Protocol):
    """Where one party, or every party of a campaign, has truly been and what it has found."""

    def explored(self, among: Collection[str] | None) -> set[str]:
        """At least those of these hexes that have been entered; with None, all that have."""

    def found(self, among: Collection[str]) -> Mapping[str, Container[str]]:
        """The features that have been found, by hex, in at least these hexes."""


Mapped = Callable[[Collection[str]], Mapping[str, bool]]
"""Says which of some hexes a party has mapped, at their true places, and whether as `visited`."""


class _OwnExploration:
    def __init__(self, world: World) -> None:
        self._world = world

    def explored(self, among: Collection[str] | None) -> set[str]:
        return set(self._world.true_trail().values())

    def found(self, among: Collection[str]) -> Mapping[str, Container[str]]:
        return self._world.found.all()


def referee_sketch(
    world: World, state: State, radius: int | None, mapped: Mapped | None = None
) -> Sketch:
    """The referee's sketch, with only the hexes that a picture of this `radius` shows."""
    truth, known = state.truth, state.known
    trail, believed = _trails(world)
    sketch = replace(
        _routes_alone(world.land, truth.position),
        title=f"{known.party.name}, day {known.day}: the referee's map",
        trail=trail,
        believed_party=known.position if known.position != truth.position else None,
        believed_trail=believed if believed != trail else (),
        date=_date(known),
    )
    return _with_hexes(sketch, radius, world.land, _OwnExploration(world), mapped)


def campaign_sketch(
    name: str,
    land: Land,
    parties: Iterable[State],
    middle: str | None,
    radius: int | None = None,
    exploration: Exploration | None = None,
    mapped: Mapped | None = None,
) -> Sketch:
    """Every party, with all that any has explored or found. `radius` is as for the referee's."""
    markers = [
        Marker(f"{known.party.name[:20]}, day {known.day}", state.truth.position, known.position)
        for state in parties
        if not (known := state.known).ended
    ]
    middle = middle or (markers[0].hex if markers else _middle_of(land.atlas.listed()))
    title = f"{name}: the referee's map"
    sketch = replace(_routes_alone(land, middle), title=title, parties=markers)
    return _with_hexes(sketch, radius, land, exploration or _OwnExploration(World(land)), mapped)


def _trails(world: World) -> tuple[list[str], list[str]]:
    """The true trail, and the believed one."""
    true, astray = world.true_trail(), world.astray.all()
    return [*true.values()], [astray[it].believed if it in astray else true[it] for it in true]


def _routes_alone(land: Land, middle: str) -> Sketch:
    atlas = land.atlas
    lines: list[Line] = []
    for route in atlas.routes.values():
        budget.spend(len(route.hexes))
        lines += (Line(route.kind, *ends, route.overgrown) for ends in pairwise(route.hexes))
    backdrop = land.rules.grounds[atlas.default_terrain] if atlas.default_terrain else None
    return Sketch("", atlas.layout, {}, lines, middle, (), backdrop=backdrop)


def _with_hexes(
    sketch: Sketch, radius: int | None, land: Land, exploration: Exploration, mapped: Mapped | None
) -> Sketch:
    """Add the true hexes that will be in view, without reading the rest of the map."""
    atlas, index = land.atlas, land.atlas.terrain_index()
    # Only on a default terrain can a party have gone beyond the hexes that the map lists.
    beyond = exploration.explored(None) if sketch.backdrop and radius is None else None
    reaches = index.bounds, Window.round(beyond, 0) if beyond else None
    sketch = replace(sketch, extent=[id for it in reaches if it for id in it.corners])
    in_view = list(choose_window(sketch, radius)[0].ids())
    explored = beyond or exploration.explored(in_view)
    # A map may have come with a split or a merge, and so show hexes that are not on the trail.
    visited = mapped([id for id in in_view if id not in explored]) if mapped else {}
    hexes = {
        id: atlas.hex(id)
        for id in in_view
        if id in explored
        or id in visited
        or index.letter(grid_place(atlas.layout, *col_row(id))) != UNLISTED
    }
    found = exploration.found([id for id, hex in hexes.items() if hex.features])
    tiles = {
        id: Tile(
            ground=ground_of(land.rules, hex),
            name=hex.name,
            sites=[
                Site(it.name, key in found.get(id, ()))
                for key, it in feature_keys(hex.features).items()
            ],
            settlement=hex.settlement,
            landmark=hex.landmark,
            explored=id in explored or visited.get(id, False),
            seen=visited.get(id) is False,
        )
        for id, hex in hexes.items()
    }
    return replace(sketch, tiles=tiles)


def players_sketch(rules: Ruleset, known: Knowledge, chart: Chart) -> Sketch:
    sketch = _charted_sketch(rules, chart, chart.position)
    return replace(sketch, title=f"{known.party.name}, day {known.day}", date=_date(known))


def common_sketch(rules: Ruleset, chart: CommonChart, middle: str | None) -> Sketch:
    sketch = _charted_sketch(rules, chart, middle or _middle_of(chart.hexes))
    return replace(sketch, title="The common map", parties=())


def _charted_sketch(rules: Ruleset, chart: Chart | CommonChart, middle: str) -> Sketch:
    tiles, lines = {}, {}
    for id, seen in chart.hexes.items():
        budget.spend()
        tiles[id] = Tile(
            ground=ground_of(rules, seen.as_hex()),
            name=seen.name,
            sites=[Site(name) for name in seen.features],
            settlement=seen.settlement,
            landmark=seen.landmark,
            explored=seen.visited,
            seen=not seen.visited,
            hazy=not seen.visited,
        )
        for exit in seen.exits:
            end = neighbours(chart.layout, id)[face_of(chart.layout, exit.direction)]
            lines[exit.kind, *sorted((id, end))] = Line(exit.kind, id, end, exit.overgrown)
    return Sketch("", chart.layout, tiles, list(lines.values()), middle, chart.trail)


def _middle_of(hexes: Mapping[str, Hex | Sighting]) -> str:
    """A settlement, if there is one."""
    return max(hexes, key=lambda id: hexes[id].settlement, default=DEFAULT_START)


def _date(known: Knowledge) -> str | None:
    return words.sentence(f"{known.date}: {words.spaced(known.season)}") if known.date else None
