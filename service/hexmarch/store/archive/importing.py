"""An export may have been edited, so every state that undo can reach is checked on its way in."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from typing import Any

from hexmarch import limits
from hexmarch.atlas.grid import DIRECTIONS
from hexmarch.atlas.rolling import TableSet
from hexmarch.errors import Invalid
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import DOCUMENTS, WHOLE, World
from hexmarch.expedition.ruleset_checks import check_entries, check_session, check_state, sightings
from hexmarch.store.archive.export import Archive
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.new_session import SessionRows, session_rows

_MOST_COUNTED = 10**7
"""Far enough under what a snapshot can hold that play will never carry a count past that."""


def rows_of_archive(archive: Archive) -> SessionRows:
    """The rows of an imported session. Refuses one that play could not have led to."""
    logs: dict[str, Sequence[Event]] = {
        "events": archive.events,
        "player_events": archive.player_events,
    }
    for name, events in logs.items():
        if any(event.number != number for number, event in enumerate(events, 1)):
            raise Invalid("Events are numbered from 1, without gaps.", f"/{name}")
    state, earlier = archive.state, [(step.state, step.marks) for step in archive.undo]
    world = _checked_world(state, archive.marks, earlier)
    rows = session_rows(archive.seed, archive.external_ref, world, state, archive.revision, **logs)
    rows.undo_steps = [
        {
            "depth": depth,
            "snapshot": codec.write_state(step.state),
            "entries": codec.write_entries(step.marks),
            "players_saw": step.players_saw,
            "events": codec.write_spans(step.events),
        }
        for depth, step in enumerate(archive.undo, 1)
    ]
    return rows


def _checked_world(state: State, entries: Entries, undo: Sequence[tuple[State, Entries]]) -> World:
    if any(entries.get(layer, {}).get(WHOLE) is None for layer in DOCUMENTS):
        raise Invalid("The export lacks its map, routes, rules or tables.", "/marks")
    world = World()
    world.restore(entries)
    world.commit()
    steps = len(world.players.trail.loaded) + len(world.astray.loaded)
    check_session(world, state)
    _check_exits(world, entries, "/marks")
    _check_snapshot(world, state, steps, "/state")
    for index, (earlier, overwritten) in reversed(list(enumerate(undo))):
        _step_back(world, earlier, overwritten, f"/undo/{index}/marks")
        _check_snapshot(world, earlier, steps, f"/undo/{index}/state")
    world.rollback()
    return world


def _step_back(world: World, state: State, entries: Entries, pointer: str) -> None:
    """Only what the step changes is checked again, since a long campaign has many thousands."""
    if "map" in entries:
        raise Invalid("No command replaces the map.", pointer)
    if any(entries.get(layer, {}).get(WHOLE, True) is None for layer in DOCUMENTS):
        raise Invalid("An undo step takes away the routes, rules or tables.", pointer)
    world.restore(entries)
    _check_exits(world, entries, pointer)
    if "rules" in entries:
        check_session(world, state)
        return
    check_state(world.rules, state)
    check_entries(world.rules, entries)
    if "tables" in entries:
        TableSet(world.referees_tables).check(world.rules, f"{pointer}/tables")
    if "routes" in entries:
        for route in world.atlas.routes.values():
            route.check(world.atlas.layout, f"{pointer}/routes")


def _check_exits(world: World, entries: Entries, pointer: str) -> None:
    layout = world.atlas.layout
    for seen in sightings(entries):
        if any(exit.direction not in DIRECTIONS[layout] for exit in seen.exits):
            raise Invalid(f"The players' map has a direction that {layout} lacks.", pointer)


def _check_snapshot(world: World, state: State, steps: int, pointer: str) -> None:
    truth, known, schedule = state.truth, state.known, state.truth.schedule
    faults = {
        "The party has taken more steps than its trail shows.": truth.steps > steps,
        "The party strayed at a step that it has not taken.": (truth.strayed_at or 0) > truth.steps,
        "A party that is not lost knows where it is.": (
            not truth.lost and truth.position != known.position
        ),
        "A mount lacks its name or its numbers.": (
            known.party.outfitted(world.rules, pointer).mounts != known.party.mounts
        ),
        "There are too many timers.": len(truth.timers) + len(known.timers) > limits.TIMERS,
        "Checks are due on a day that has not started.": truth.checks_due and not known.today,
        "The day has no morning left.": known.today and known.today.phase == "morning",
        "Too many checks are due.": len(truth.checks_due) > 20,
        "The schedule is too long.": schedule and len(schedule.hits) > limits.DAYS + 1,
        "A count is too great.": _greatest(state) > _MOST_COUNTED,
    }
    for detail, found in faults.items():
        if found:
            raise Invalid(detail, pointer)


def _greatest(value: Any) -> int:
    """Of the numbers in a snapshot. The party and the weather bound their own."""
    if isinstance(value, int):
        return abs(value)
    if isinstance(value, dict):
        value = tuple(value.values())
    elif is_dataclass(value):
        value = tuple(getattr(value, name) for name in value.__dataclass_fields__)
    return max(map(_greatest, value), default=0) if isinstance(value, tuple) else 0
