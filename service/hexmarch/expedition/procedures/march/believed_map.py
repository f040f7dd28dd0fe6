"""The map that a lost party plans by."""

from hexmarch.atlas.atlas import Atlas, Stretch, Ways
from hexmarch.atlas.grid import DIRECTIONS, neighbours, within
from hexmarch.atlas.maps import Hex, Map
from hexmarch.atlas.terrain_index import TerrainIndex
from hexmarch.expedition.model.chart import Exit
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.march.ways import exits_seen, footing_of
from hexmarch.expedition.turn import Turn


class BelievedAtlas(Atlas):
    """The true map, but with what the party has seen since it strayed where it thinks it saw it.

    A journey that went round a lake where the players remember meadow would give the secret away.
    """

    def __init__(self, turn: Turn) -> None:
        true, truth, world = turn.atlas, turn.truth, turn.world
        super().__init__(
            Map.model_construct(layout=true.layout, default_terrain=true.default_terrain)
        )
        self._true = true
        self._seen: dict[str, Hex] = {}
        self._exits: dict[str, tuple[Exit, ...]] = {}
        for number in range(truth.strayed_at or 0, truth.steps + 1):
            if step := world.astray.get(step_key(number)):
                drawn = world.players.chart.get(step.believed)
                self._seen[step.believed] = (
                    drawn.as_hex() if drawn and drawn.terrain else true.hex(step.true)
                )
                self._exits[step.believed] = drawn.exits if drawn else ()
                for id in within(true.layout, step.believed, step.saw)[1:]:
                    if (drawn := world.players.chart.get(id)) and drawn.terrain:
                        self._seen[id] = drawn.as_hex()
        self._exits[turn.known.position] = exits_seen(turn, footing_of(turn))
        miles = [it.miles for exits in self._exits.values() for it in exits]
        self.shortest_stretch = min(filter(None, [true.shortest_stretch, *miles]), default=None)

    def hex(self, id: str) -> Hex:
        return self._seen.get(id) or self._true.hex(id)

    def listed(self) -> dict[str, Hex]:
        return self._true.listed() | self._seen

    def terrain_index(self) -> TerrainIndex:
        return self._true.terrain_index().with_hexes(self.layout, self._seen)

    def on_routes(self) -> set[str]:
        beside = (neighbours(self.layout, id) for id in self._exits)
        return self._true.on_routes().union(self._exits, *beside)

    def ways(self, id: str) -> Ways:
        directions, found = DIRECTIONS[self.layout], {}
        for face, end in enumerate(neighbours(self.layout, id)):
            if id in self._exits:
                exits = [it for it in self._exits[id] if it.direction == directions[face]]
            elif end in self._exits:
                back = directions[(face + 3) % 6]
                exits = [
                    it.reversed(directions[face]) for it in self._exits[end] if it.direction == back
                ]
            else:
                found[end] = self._true.between(id, end)
                continue
            found[end] = tuple(it.as_stretch() for it in exits)
        return {end: stretches for end, stretches in found.items() if stretches}

    def distinct_stretches(self) -> set[Stretch]:
        return self._true.distinct_stretches()
