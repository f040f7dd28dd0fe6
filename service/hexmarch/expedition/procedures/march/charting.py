"""What the party sees and finds, and how that comes onto the players' map."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter, eq

from hexmarch import budget
from hexmarch.atlas.features import feature_keys
from hexmarch.atlas.grid import DIRECTIONS, neighbours, within
from hexmarch.atlas.maps import Hex
from hexmarch.expedition.model.chart import Correction, Exit, Footstep, Sighting
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.procedures.company.whereabouts import publish_whereabouts
from hexmarch.expedition.procedures.march.notes import put_notes_right
from hexmarch.expedition.turn import Turn

TERRAIN = "terrain", "cost", "mounts", "vehicles", "impassable"
"""The fields of a `Hex` and of a `Sighting` that say what the going is like."""
_LOOKS = *TERRAIN, "name", "description", "exits", "settlement", "landmark"
_APPEARANCE = attrgetter(*_LOOKS)
Redrawing = Callable[[Sighting | None], Sighting]
"""Makes a hex's new drawing from its old one, if it has one."""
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
        description=hex.description,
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


def discover(turn: Turn, keys: Sequence[str]) -> tuple[str, ...]:
    """As `find`, in the party's own hex, and put the new ones on the players' map."""
    position, hex = turn.truth.position, turn.here()[0]
    if new := find(turn, position, keys):
        features = feature_keys(hex.features)
        drawn = turn.world.players.chart.get(turn.known.position) or Sighting(hex.terrain)
        shown = replace(drawn, features=(*drawn.features, *(features[key].name for key in new)))
        chart(turn, shown, look_round(turn, position, from_roadside=True))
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


def unread(turn: Turn, shown: Sighting) -> str | None:
    """The description of the party's hex, unless its map has those words from an earlier visit."""
    drawn = turn.world.players.chart.get(turn.known.position) if shown.description else None
    was_read = drawn and drawn.visited and drawn.description == shown.description
    return None if was_read else shown.description


def chart(turn: Turn, shown: Sighting, seen: Sighting | None = None) -> None:
    """Map the party's own hex as it is `shown`. `seen` is the truth, if that is not."""
    if not turn.known.party.mapping_supplies:
        return
    believed, chart = turn.known.position, turn.world.players.chart
    if turn.truth.lost:
        keep_aside(turn, turn.truth.position, believed, lambda old: merged(old, seen or shown))
    chart.put(believed, merged(chart.get(believed), shown))


def keep_aside(turn: Turn, true: str, believed: str, redrawn: Redrawing) -> None:
    """Before a lost party draws a hex at `believed`, keep what belongs there and at `true`."""
    corrections, right = turn.world.corrections, correction_at(turn, true)
    corrections.put(true, Correction(redrawn(right.sighting), right.mapped_before, right.before))
    corrections.put(believed, correction_at(turn, believed))


def redraw(turn: Turn, id: str, redrawn: Redrawing) -> None:
    """Put true news at a hex of the players' map, so that it survives any correction."""
    budget.spend()
    chart, corrections = turn.world.players.chart, turn.world.corrections
    chart.put(id, redrawn(chart.get(id)))
    if kept := corrections.get(id):
        right = Correction(redrawn(kept.sighting), kept.mapped_before, redrawn(kept.before))
        corrections.put(id, right)


def correct_the_map(turn: Turn, *, forgetting: bool = False) -> None:
    """Put right the map, the notes and the trail of a lost party.

    With `forgetting`, its mistakes are rubbed out, and what it saw astray is not drawn at all.
    """
    truth, world, wrong = turn.truth, turn.world, list(turn.truth.also_wrong)
    for number in range(truth.strayed_at or 0, truth.steps + 1):
        if step := world.astray.get(key := step_key(number)):
            if not forgetting or number != truth.strayed_at:
                world.players.trail.put(key, None if forgetting else step.true)
            for middle in step.true, step.believed:
                wrong += within(turn.atlas.layout, middle, step.saw) if step.saw else [middle]
    seen_from_afar = []
    for id in wrong:
        if kept := world.corrections.get(id):
            budget.spend()
            world.players.chart.put(id, right := kept.before if forgetting else kept.sighting)
            world.corrections.put(id, None)
            if right and right != kept.before and not right.visited:
                seen_from_afar.append(id)
    hear_of(turn, seen_from_afar)
    put_notes_right(world, wrong)
    truth.also_wrong = ()


def correction_at(turn: Turn, id: str) -> Correction:
    """What truly belongs on the players' map at a hex, whatever a lost party has drawn there."""
    if kept := turn.world.corrections.get(id):
        return kept
    drawn = turn.world.players.chart.get(id)
    return Correction(drawn, drawn is not None and drawn.visited, before=drawn)


def merged(old: Sighting | None, new: Sighting) -> Sighting:
    """`new`, which counts as visited or copied if `old` does."""
    if old is None or old == new:
        return new
    visited = old.visited or new.visited
    copied = not visited and (old.copied or new.copied)
    return replace(new, visited=visited, copied=copied)


def filled_in(best: Sighting, other: Sighting) -> Sighting:
    """`best`, with whatever it lacks from `other`, unless its maker has been there."""
    if best.is_walked or best == other:
        return best
    gaps = [name for name in _LOOKS if not getattr(best, name) and getattr(other, name) is not None]
    return replace(best, **{name: getattr(other, name) for name in gaps})


def features_of_both(one: Sighting | None, other: Sighting) -> tuple[str, ...]:
    """The features on either, with namesakes as often as one of them has them."""
    own = one.features if one else ()
    return (*own, *(Counter(other.features) - Counter(own)).elements())


def hear_of(turn: Turn, ids: Sequence[str]) -> None:
    """Note that hexes which the party has not entered have come onto its map."""
    if ids:
        turn.truth.heard_of += 1
        turn.world.heard_of.add(step_key(turn.truth.heard_of), tuple(ids))
        rely_on(turn, *ids)


def note_arrival(turn: Turn) -> None:
    """Drop a paused journey once the party believes that it has come to the goal."""
    if turn.known.position == turn.known.goal:
        turn.known.goal = turn.truth.journey = None
