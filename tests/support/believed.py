"""The world as a lost party's players believe it is, for a twin that is never lost to play in."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from hexmarch.atlas.grid import DIRECTIONS, col_row, from_axial, hex_id, neighbours, to_axial
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.expedition.model.chart import Exit
from tests.support.parties import events

_NOWHERE = {"name": None, "settlement": False, "landmark": False}
_FROM_AFAR = "terrain", "cost", "mounts", "vehicles", "impassable", "settlement", "landmark"


def looks(seen):
    """What the players have drawn of a hex that they have not entered."""
    names = _FROM_AFAR if seen["terrain"] or seen["impassable"] else ("landmark",)
    return {name: seen[name] for name in names}


class BelievedWorld:
    """Its routes are those of the players' map, and each hex entered stays as it appeared."""

    def __init__(self, game):
        self.game, self.layout, self.chart = game, game.world.atlas.layout, game.chart["hexes"]
        self.entered = {id: game.world.atlas.hex(id) for id in game.chart["trail"]}

    def take_in(self, report):
        """False if the players' own data now contradicts itself."""
        before, self.chart = self.chart, self.game.chart["hexes"]
        known = {name for seen in before.values() for name in seen["features"]}
        for step in events(report, "moved"):
            hex = self.game.world.atlas.hex(step["hex"])
            if step["hex"] == step["from_hex"]:
                unfound = [replace(it, hidden=True) for it in hex.features if it.name not in known]
                hex = replace(hex, **_NOWHERE, description=None, features=tuple(unfound))
            self.entered[step["believed_hex"]] = hex
        entered = events(report, "entered", "player")
        again = [it for it in entered if before.get(it["hex"], {}).get("visited")]
        afar = {id: looks(seen) for id, seen in before.items() if not seen["visited"]}
        sights = Counter(name for seen in self.chart.values() for name in seen["features"])
        return not (
            events(report, "bearings_regained", "player")
            or any(before[it["hex"]] != self.chart[it["hex"]] for it in again)
            or any(before[it["hex"]]["features"] != it["features"] for it in again)
            or any(not it.items() <= self.chart[id].items() for id, it in afar.items())
            or len({it["hex"] for it in entered}) < len(entered)
            or max(sights.values(), default=0) > 1
            or self._a_route_leads_nowhere()
        )

    def _exits(self):
        for id, seen in self.chart.items():
            for exit in seen["exits"]:
                face = DIRECTIONS[self.layout].index(exit["direction"])
                yield id, neighbours(self.layout, id)[face], Exit(**exit).as_stretch()

    def _a_route_leads_nowhere(self):
        """The way that they walked is no excuse: if that does not join up, the twin will differ."""
        trail = self.game.chart["trail"]
        walked = set(map(frozenset, pairwise(trail))) if len(set(trail)) == len(trail) else ()
        drawn = set(self._exits())
        return any(
            end in self.entered
            and {id, end} not in walked
            and (end, id, it._replace(upstream=it.kind == "river" and not it.upstream)) not in drawn
            for id, end, it in drawn
        )

    def build_for(self, twin, unknown_ahead):
        """Beyond what has been entered lies whatever truly lies round the party."""
        atlas = self.game.world.atlas
        hexes = dict(atlas.listed()) if atlas.is_blank else {}
        if not (atlas.is_blank and unknown_ahead):
            hexes |= {self._as_believed(id): hex for id, hex in atlas.listed().items()}
        truth, progress = self.game.state.truth, self.game.state.known.progress
        if progress and progress.toward and truth.committed:
            # What the players have been told of the hex ahead is the cost of the one they head for.
            ahead = atlas.hex(truth.toward)
            hexes[progress.toward] = replace(ahead, **_NOWHERE)
        for id, seen in self.chart.items():
            hexes[id] = replace(hexes.get(id, Hex()), **looks(seen))
        stretches = list(self._exits())
        for start, ways in atlas.stretches.items():
            for end, between in ways.items():
                ends = self._as_believed(start), self._as_believed(end)
                stretches += [(*ends, it) for it in between if not self.entered.keys() & ends]
        routes = {
            str(number): Route.model_construct(
                kind=it.kind,
                hexes=[end, start] if it.upstream else [start, end],
                overgrown=it.overgrown,
                miles=it.miles and [it.miles],
            )
            for number, (start, end, it) in enumerate(stretches)
        }
        for id in twin.world.land.hexes.all():
            twin.world.land.hexes.put(id, None)
        map = Map.model_construct(layout=self.layout, hexes=hexes | self.entered)
        twin.world.land.set_documents(map=map, routes=routes)
        twin.world.commit()

    def _as_believed(self, id):
        places = id, self.game.state.truth.position, self.game.state.known.position
        (q, r), (q1, r1), (q2, r2) = (to_axial(self.layout, *col_row(it)) for it in places)
        return hex_id(*from_axial(self.layout, q - q1 + q2, r - r1 + r2))
