"""What the party sees and finds, and how that comes onto the players' map."""

from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, eq

from hexmarch.atlas.grid import DIRECTIONS, neighbours
from hexmarch.atlas.maps import Hex
from hexmarch.expedition.model.chart import Correction, Exit, Footstep, Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.company.whereabouts import publish_whereabouts
from hexmarch.expedition.turn import Turn

_APPEARANCE = attrgetter(
    "terrain", "name", "exits", "settlement", "landmark", "cost", "mounts", "vehicles", "impassable"
)
_shared_sighting = lru_cache(maxsize=256)(Sighting)


def look_round(turn: Turn, id: str, from_roadside: bool = False) -> Sighting:
    """Find a hex's unhidden features, and return the hex as a party that enters it sees it."""
    hex = turn.atlas.hex(id)
    features: tuple[str, ...] = ()
    if hex.features:
        seen = [f.name for f in hex.features if not f.hidden and (f.roadside or not from_roadside)]
        if find(turn, id, seen):
            turn.interruptions.append("discovery")
        found = turn.world.found.get(id) or ()
        features = tuple(feature.name for feature in hex.features if feature.name in found)
    return _sighting(hex, features, exits_of(turn, id))


def _sighting(hex: Hex, features: tuple[str, ...], exits: tuple[Exit, ...]) -> Sighting:
    return _shared_sighting(
        hex.terrain,
        hex.name,
        features,
        exits,
        hex.settlement,
        hex.landmark,
        hex.cost,
        hex.mounts,
        hex.vehicles,
        hex.impassable,
    )


def is_truer(turn: Turn, id: str, seen: Sighting, other: Sighting) -> bool:
    """Whether `seen` matches the hex as it now is better than `other` does, features apart."""
    one, another = _APPEARANCE(seen), _APPEARANCE(other)
    if one == another:
        return False
    now = _APPEARANCE(_sighting(turn.atlas.hex(id), (), exits_of(turn, id)))
    return sum(map(eq, one, now)) > sum(map(eq, another, now))


def exits_of(turn: Turn, id: str) -> tuple[Exit, ...]:
    """The routes that truly leave a hex, clockwise."""
    atlas = turn.atlas
    if not atlas.ways(id):
        return ()
    around = zip(DIRECTIONS[atlas.layout], neighbours(atlas.layout, id), strict=True)
    return tuple(
        Exit(stretch.kind, direction, stretch.miles, stretch.overgrown, stretch.upstream)
        for direction, end in around
        for stretch in atlas.between(id, end)
    )


def find(turn: Turn, id: str, names: list[str]) -> tuple[str, ...]:
    """Mark features as found for good, and say which are new."""
    found = turn.world.found.get(id) or ()
    new = tuple(name for name in dict.fromkeys(names) if name not in found)
    if new:
        turn.world.found.put(id, found + new)
    return new


def name_terrain(turn: Turn, id: str, terrain: str, assumed: bool) -> bool:
    """Give a hex this terrain if the map has none for it, and say whether it did so."""
    hex = turn.atlas.hex(id)
    if hex.terrain:
        return False
    turn.world.land.hexes.put(id, hex.with_terrain(terrain, assumed))
    return True


def leave_footstep(turn: Turn, unnoticed: bool = False) -> None:
    """Add the party's hex to its trails. An `unnoticed` step stays off the players' own."""
    truth, believed = turn.truth, turn.known.position
    truth.steps += 1
    if not unnoticed:
        note_arrival(turn)
        turn.world.players.trail.add(step_key(truth.steps), believed)
    if truth.lost:
        turn.world.astray.add(step_key(truth.steps), Footstep(truth.position, believed))
    publish_whereabouts(turn)


def chart(turn: Turn, shown: Sighting, seen: Sighting | None = None) -> None:
    """Map what is `shown` where the party believes it is.

    While it is lost, what belongs on the map is kept aside: `seen` at its true hex, and whatever
    is being drawn over.
    """
    if not turn.known.party.mapping_supplies:
        return
    world, believed = turn.world, turn.known.position
    if turn.truth.lost:
        right = correction_at(turn, turn.truth.position)
        kept = Correction(merged(right.sighting, seen or shown), right.mapped_before)
        world.corrections.put(turn.truth.position, kept)
        world.corrections.put(believed, correction_at(turn, believed))
    world.players.chart.put(believed, merged(world.players.chart.get(believed), shown))


def correct_the_map(turn: Turn) -> None:
    """Put right the map and the trail of a lost party."""
    truth, world, wrong = turn.truth, turn.world, list(turn.truth.also_wrong)
    for number in range(truth.strayed_at or 0, truth.steps + 1):
        if footstep := world.astray.get(step_key(number)):
            world.players.trail.put(step_key(number), footstep.true)
            wrong += footstep.true, footstep.believed
    for id in wrong:
        if kept := world.corrections.get(id):
            world.players.chart.put(id, kept.sighting)
            world.corrections.put(id, None)
    truth.also_wrong = ()


def correction_at(turn: Turn, id: str) -> Correction:
    """What truly belongs on the players' map at a hex, whatever a lost party has drawn there."""
    if kept := turn.world.corrections.get(id):
        return kept
    drawn = turn.world.players.chart.get(id)
    return Correction(drawn, drawn is not None and drawn.visited)


def merged(old: Sighting | None, new: Sighting) -> Sighting:
    """`new`, with whatever had been found in `old`."""
    if old is None or old == new:
        return new
    features = tuple(dict.fromkeys(old.features + new.features))
    visited = old.visited or new.visited
    copied = not visited and (old.copied or new.copied)
    return replace(new, features=features, visited=visited, copied=copied)


def hear_of(turn: Turn, id: str) -> None:
    """Note that a hex has come onto the players' map from someone's word or map."""
    turn.truth.heard_of += 1
    turn.world.heard_of.add(step_key(turn.truth.heard_of), id)
    rely_on(turn, id)


def note_arrival(turn: Turn) -> None:
    """Drop a paused journey once the party believes that it has come to the goal."""
    if turn.known.position == turn.known.goal:
        turn.known.goal = turn.truth.journey = None
