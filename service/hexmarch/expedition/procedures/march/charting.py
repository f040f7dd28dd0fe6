"""What the party sees and finds, and how that comes onto the players' map."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, eq

from hexmarch.atlas.features import feature_keys
from hexmarch.atlas.grid import DIRECTIONS, neighbours
from hexmarch.atlas.maps import Hex
from hexmarch.expedition.model.chart import Correction, Exit, Footstep, Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.company.whereabouts import publish_whereabouts
from hexmarch.expedition.procedures.march.notes import put_notes_right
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
        by_key = feature_keys(hex.features).items()
        seen = [k for k, it in by_key if not it.needs_search and (it.roadside or not from_roadside)]
        if find(turn, id, seen):
            turn.interruptions.append("discovery")
        found = turn.world.found.get(id) or ()
        features = tuple(feature.name for key, feature in by_key if key in found)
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


def find(turn: Turn, id: str, keys: Sequence[str]) -> tuple[str, ...]:
    """Mark the features with these `feature_keys` as found for good, and say which are new."""
    found = turn.world.found.get(id) or ()
    new = tuple(key for key in keys if key not in found)
    if new:
        turn.world.found.put(id, found + new)
    return new


def find_by_name(turn: Turn, id: str, names: Sequence[str]) -> None:
    """Mark as found what another map shows. Of namesakes, a hidden one is the last to be taken."""
    found, wanted, keys = turn.world.found.get(id) or (), Counter(names), []
    features = feature_keys(turn.atlas.hex(id).features).items() if names else ()
    for key, it in sorted(features, key=lambda it: (it[0] not in found, it[1].needs_search)):
        if wanted[it.name] > 0:
            wanted[it.name] -= 1
            keys.append(key)
    find(turn, id, keys)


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


def correct_the_map(turn: Turn, *, with_trail: bool = True) -> None:
    """Put right the map, the notes and the trail of a lost party."""
    truth, world, wrong = turn.truth, turn.world, list(turn.truth.also_wrong)
    for number in range(truth.strayed_at or 0, truth.steps + 1):
        if footstep := world.astray.get(step_key(number)):
            if with_trail:
                world.players.trail.put(step_key(number), footstep.true)
            wrong += footstep.true, footstep.believed
    for id in wrong:
        if kept := world.corrections.get(id):
            world.players.chart.put(id, kept.sighting)
            world.corrections.put(id, None)
    put_notes_right(world, wrong)
    truth.also_wrong = ()


def forget_the_way_astray(turn: Turn) -> None:
    """Drop what a lost party has seen, so that to correct its map only rubs its mistakes out."""
    truth, world = turn.truth, turn.world
    told_of = set(world.heard_of.all().values())
    for key in map(step_key, range((truth.strayed_at or 0) + 1, truth.steps + 1)):
        world.players.trail.put(key, None)
        if (footstep := world.astray.get(key)) and (kept := world.corrections.get(footstep.true)):
            id = footstep.true
            if not (kept.mapped_before or id in told_of or world.land.common.get(id)):
                world.corrections.put(id, Correction(None, mapped_before=False))


def correction_at(turn: Turn, id: str) -> Correction:
    """What truly belongs on the players' map at a hex, whatever a lost party has drawn there."""
    if kept := turn.world.corrections.get(id):
        return kept
    drawn = turn.world.players.chart.get(id)
    return Correction(drawn, drawn is not None and drawn.visited)


def merged(old: Sighting | None, new: Sighting) -> Sighting:
    """`new`, which counts as visited or copied if `old` does."""
    if old is None or old == new:
        return new
    visited = old.visited or new.visited
    copied = not visited and (old.copied or new.copied)
    return replace(new, visited=visited, copied=copied)


def features_of_both(one: Sighting | None, other: Sighting) -> tuple[str, ...]:
    """The features on either, with namesakes as often as one of them has them."""
    own = one.features if one else ()
    return (*own, *(Counter(other.features) - Counter(own)).elements())


def hear_of(turn: Turn, id: str) -> None:
    """Note that a hex has come onto the players' map from someone's word or map."""
    turn.truth.heard_of += 1
    turn.world.heard_of.add(step_key(turn.truth.heard_of), id)
    rely_on(turn, id)


def note_arrival(turn: Turn) -> None:
    """Drop a paused journey once the party believes that it has come to the goal."""
    if turn.known.position == turn.known.goal:
        turn.known.goal = turn.truth.journey = None
