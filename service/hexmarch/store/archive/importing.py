"""An export may have been edited, so every state that undo can reach is checked on its way in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import is_dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from msgspec import Raw
from msgspec.json import decode, encode
from pydantic import ValidationError

from hexmarch import limits
from hexmarch.atlas.grid import DIRECTIONS
from hexmarch.atlas.rolling import TableSet
from hexmarch.errors import Invalid
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import DOCUMENTS, INDEXES, WHOLE, World
from hexmarch.expedition.report import Counters, PlayerEvent, RefereeEvent
from hexmarch.expedition.ruleset_checks import check_entries, check_session, check_state, sightings
from hexmarch.fields import adapter, refusal_of
from hexmarch.store.archive.export import LOGS, Archive, UndoStep
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.new_session import SessionRows

_EVENTS = {"referee": RefereeEvent, "player": PlayerEvent}
_MOST_COUNTED = 10**7
"""Far enough under what a snapshot can hold that play will never carry a count past that."""


def rows_of_archive(content: bytes, folder: Path | None) -> SessionRows:
    """The rows of an imported session. Refuses one that play could not have led to.

    Its logs and undo steps are read one at a time, since parsed they take twenty times the memory.
    """
    archive, lists = _split(content)
    rows = SessionRows(archive.seed, archive.external_ref, folder)
    for audience, name in LOGS.items():
        events = _events(_EVENTS[audience], name, lists[name])
        while page := list(islice(events, codec.PAGE_EVENTS)):
            rows.add_events(audience, page)

    state, entries = archive.state, archive.marks
    if any(entries.get(layer, {}).get(WHOLE) is None for layer in DOCUMENTS - INDEXES):
        raise Invalid("The export lacks its map, routes, rules or tables.", "/marks")
    world = World()
    world.restore(entries)
    world.commit()
    steps = len(world.players.trail.loaded) + len(world.astray.loaded)
    check_session(world, state)
    _check_exits(world, entries, "/marks")
    _check_snapshot(world, state, steps, "/state")
    rows.undo_depth = len(lists["undo"])
    for index in reversed(range(rows.undo_depth)):
        step = _parse(UndoStep, lists["undo"][index], f"/undo/{index}")
        _step_back(world, step.state, step.marks, f"/undo/{index}/marks")
        _check_snapshot(world, step.state, steps, f"/undo/{index}/state")
        rows.add("undo_step", _undo_row(step) | {"depth": index + 1})
    world.rollback()
    rows.finish(world, state, Counters(archive.revision, *(len(lists[it]) for it in LOGS.values())))
    return rows


def _split(content: bytes) -> tuple[Archive, dict[str, list[Raw]]]:
    """The archive with its long lists empty, and their items still as JSON."""
    try:
        parts = decode(content or b"{}", type=dict[str, Raw])
        names = [name for name in ("undo", *LOGS.values()) if name in parts]
        lists = {name: decode(parts[name], type=list[Raw]) for name in names}
    except (ValueError, RecursionError):
        # It is no archive, and pydantic says why as it does for any other body.
        return _parse(Archive, content, ""), defaultdict(list)
    return _parse(Archive, encode(parts | dict.fromkeys(lists, ())), ""), lists


def _parse(kind: Any, text: bytes | Raw, pointer: str) -> Any:
    try:
        return adapter(kind).validator.validate_json(bytes(text))
    except ValidationError as error:
        refusal = refusal_of(error)
        raise refusal.under(pointer) if isinstance(refusal, Invalid) else refusal from None


def _events(kind: Any, name: str, texts: list[Raw]) -> Iterator[Event]:
    for index, text in enumerate(texts):
        event = _parse(kind, text, f"/{name}/{index}")
        if event.number != index + 1:
            raise Invalid("Events are numbered from 1, without gaps.", f"/{name}")
        yield event


def _undo_row(step: UndoStep) -> dict[str, Any]:
    return {
        "snapshot": codec.write_state(step.state),
        "entries": codec.write_entries(step.marks),
        "players_saw": step.players_saw,
        "events": codec.write_spans(step.events),
    }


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
    edits = filter(None, entries.get("route_edits", {}).values())
    given = entries.get("routes", {}).get(WHOLE, {})
    for route in *given.values(), *filter(None, (edit.route for edit in edits)):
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
