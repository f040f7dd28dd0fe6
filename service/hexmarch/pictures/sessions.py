"""The sketches of a session: the referee's from the truth, the players' from their own map."""

from itertools import pairwise

from hexmarch.atlas.grid import face_of, neighbours
from hexmarch.expedition.model.state import Knowledge, State
from hexmarch.expedition.model.views import Chart
from hexmarch.expedition.model.world import World
from hexmarch.pictures.sketch import Line, Site, Sketch, Tile
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.terrain import ground_of


def referee_sketch(world: World, state: State) -> Sketch:
    rules, atlas, truth, known = world.rules, world.atlas, state.truth, state.known
    found, astray, walked = world.found.all(), world.astray.all(), world.players.trail.all()
    steps = sorted(walked.keys() | astray.keys())
    trail = [astray[step].true if step in astray else walked[step] for step in steps]
    believed = [astray[step].believed if step in astray else walked[step] for step in steps]
    hexes = {id: atlas.hex(id) for id in trail} | atlas.listed()
    explored = set(trail)
    tiles = {
        id: Tile(
            ground_of(rules, hex),
            hex.name,
            [Site(feature.name, feature.name in found.get(id, ())) for feature in hex.features],
            hex.settlement,
            hex.landmark,
            id in explored,
        )
        for id, hex in hexes.items()
    }
    return Sketch(
        title=f"{known.party.name}, day {known.day}: the referee's map",
        layout=atlas.layout,
        tiles=tiles,
        lines=[
            Line(route.kind, start, end, route.overgrown)
            for route in atlas.routes.values()
            for start, end in pairwise(route.hexes)
        ],
        party=truth.position,
        trail=trail,
        believed_party=known.position if known.position != truth.position else None,
        believed_trail=believed if believed != trail else (),
        backdrop=rules.grounds[atlas.default_terrain] if atlas.default_terrain else None,
        date=_date(known),
    )


def players_sketch(rules: Ruleset, known: Knowledge, chart: Chart) -> Sketch:
    tiles, lines = {}, {}
    for id, seen in chart.hexes.items():
        sites = [Site(name) for name in seen.features]
        tiles[id] = Tile(
            ground_of(rules, seen.as_hex()), seen.name, sites, seen.settlement, seen.landmark
        )
        for exit in seen.exits:
            end = neighbours(chart.layout, id)[face_of(chart.layout, exit.direction)]
            lines[exit.kind, *sorted((id, end))] = Line(exit.kind, id, end, exit.overgrown)
    title, ways = f"{known.party.name}, day {known.day}", list(lines.values())
    return Sketch(title, chart.layout, tiles, ways, chart.position, chart.trail, date=_date(known))


def _date(known: Knowledge) -> str | None:
    return words.sentence(f"{known.date}: {words.spaced(known.season)}") if known.date else None
