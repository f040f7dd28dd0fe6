"""Planning by the players' own map, and nothing else."""

from collections.abc import Mapping
from dataclasses import replace

from hexmarch import budget
from hexmarch.atlas.grid import Layout, face_of, neighbours
from hexmarch.atlas.maps import Hex, Map, Route
from hexmarch.expedition.events.march import BearingsRegained
from hexmarch.expedition.model.chart import Sighting
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.march.journey import Journey
from hexmarch.expedition.procedures.march.ways import Step
from hexmarch.expedition.turn import Turn
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.wayfinding import Wayfinder, no_route


def charted_world(rules: Ruleset, layout: Layout, chart: Mapping[str, Sighting]) -> World:
    """A world that holds nothing but these hexes of the players' map."""
    hexes: dict[str, Hex] = {}
    routes: dict[str, Route] = {}
    for id, seen in chart.items():
        budget.spend()
        hexes[id] = replace(seen.as_hex(), settlement=seen.settlement)
        for exit in seen.exits:
            ends = [id, neighbours(layout, id)[face_of(layout, exit.direction)]]
            routes[str(len(routes))] = Route.model_construct(
                kind=exit.kind,
                hexes=ends[::-1] if exit.upstream else ends,
                overgrown=exit.overgrown,
                miles=[exit.miles] if exit.miles else None,
            )
    world = World()
    map = Map.model_construct(layout=layout, hexes=hexes)
    world.land.set_documents(map=map, routes=routes, rules=rules, tables=[])
    world.commit()
    return world


class OwnMapJourney(Journey):
    """A journey that goes only where the players' map shows a way, and stops if that is barred."""

    def _plan(self, turn: Turn) -> None:
        self._events_read = len(turn.player_events)
        chart, known = turn.world.players.chart.all(), turn.known
        atlas = charted_world(turn.rules, turn.atlas.layout, chart).atlas
        self._wayfinder = Wayfinder(
            turn.rules, atlas, turn.conveyance(), known.position, self.goal, self._how.safest
        )

    def _next_step(self, turn: Turn) -> Step:
        news, self._events_read = turn.player_events[self._events_read :], len(turn.player_events)
        if any(isinstance(it, BearingsRegained) for it in news):
            self._plan(turn)
        face = self._planned_face(turn, self._wayfinder, turn.known.position)
        if not (step := self._open_step(turn, face)):
            raise no_route(turn.known.position, self.goal)
        return step
