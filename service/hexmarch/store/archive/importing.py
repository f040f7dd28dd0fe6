"""An export may have been edited, so every state that undo can reach is checked on its way in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import is_dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Raw
from msgspec.json import decode, encode
from pydantic import ValidationError

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.events.march import DayStarted
from hexmarch.expedition.model.land import Land
from hexmarch.expedition.model.layer_table import DERIVED, DOCUMENTS, PUBLISHED, SHARED, WHOLE
from hexmarch.expedition.model.layers import Entries, step_key
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.day.dates import following_epoch
from hexmarch.expedition.report import Counters, RefereeEvent
from hexmarch.expedition.ruleset_checks import (
    check_entries,
    check_exits,
    check_land,
    check_party,
    check_restored,
)
from hexmarch.fields import adapter, refusal_of
from hexmarch.store.archive.export import (
    FORMAT_VERSION,
    LOGS,
    Archive,
    CampaignArchive,
    PartyRecord,
    UndoStep,
)
from hexmarch.store.db.format_3 import upgrade_state
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.new_rows import NewRows

T = TypeVar("T")
_HISTORY = "undo", *LOGS.values()
_OTHER_KIND: dict[tuple[type, bytes], str] = {
    (Archive, b'"hexmarch_campaign"'): "campaign",
    (CampaignArchive, b'"hexmarch"'): "session",
}
_VERSIONS = {b"1": 1, b"2": 2, b"1.0": 1, b"2.0": 2}
_MOST_COUNTED = 10**7
"""The greatest count in an imported snapshot: so far under the stored limit that play is safe."""


def rows_of_archive(content: bytes, folder: Path | None) -> NewRows:
    """The rows of an imported session. Refuses one that play could not have led to.

    Its logs and undo steps are read one at a time, since parsed they take twenty times the memory.
    """
    archive, lists = _split(Archive, content, _HISTORY, "")
    state = archive.state
    rows = NewRows(
        state.known.party.name, archive.seed, state.truth.secrecy, archive.external_ref, folder
    )
    rows.campaign["is_lone"] = True
    world = World(_land(archive.marks, archive.land_revision, "/marks"))
    if archive.format_version == 1:
        _take_weather_from_log(world, state, lists["events"])
    _add_party(rows, world, archive, lists, "", archive.format_version, is_alone=True)
    rows.add_land(world.land)
    return rows


def rows_of_campaign_archive(content: bytes, folder: Path | None) -> NewRows:
    """As `rows_of_archive`, for a campaign."""
    archive, lists = _split(CampaignArchive, content, ["sessions"], "")
    if len(lists["sessions"]) > limits.CAMPAIGN_PARTIES:
        raise Invalid(f"A campaign has at most {limits.CAMPAIGN_PARTIES:,} sessions.", "/sessions")
    rows = NewRows(archive.name, archive.seed, archive.secrecy, archive.external_ref, folder)
    rows.campaign["parties_made"] = archive.parties_made
    land = _land(archive.land, archive.land_revision, "/land")
    for index, text in enumerate(lists["sessions"]):
        pointer, version = f"/sessions/{index}", archive.format_version
        record, history = _split(PartyRecord, bytes(text), _HISTORY, pointer, version)
        if record.state.truth.number in rows.views:
            raise Invalid("Two parties have the same number.", f"{pointer}/state")
        _add_party(rows, World(land), record, history, pointer, version, is_alone=False)
    for layer in sorted(PUBLISHED):
        for key, value in archive.of_deleted_parties.get(layer, {}).items():
            if stored := codec.write_entry(layer, value):
                rows.add("published_entry", {"layer": layer, "key": key, "value": stored})
    _add_log(rows, archive.log)
    rows.add_land(land)
    return rows


def _land(entries: Entries, revision: int, pointer: str) -> Land:
    if any(entries.get(layer, {}).get(WHOLE) is None for layer in DOCUMENTS - DERIVED):
        raise Invalid("The export lacks its map, routes, rules or tables.", pointer)
    land = Land()
    land.restore({layer: values for layer, values in entries.items() if layer in SHARED})
    land.revision = revision
    land.overwritten.clear()
    check_land(land)
    check_entries(land.rules, {"epoch": entries.get("epoch", {})})
    check_exits(land.atlas.layout, entries, pointer)
    return land


def _take_weather_from_log(world: World, state: State, events: list[Raw]) -> None:
    """Rebuild each day's weather, which format 1 did not store and a later party must share."""
    for event in _events(RefereeEvent, "/events", events):
        if isinstance(event, DayStarted) and event.day < state.known.day + bool(state.known.today):
            world.weather.put(step_key(max(event.day, 0)), event.weather)


def _add_party(
    rows: NewRows,
    world: World,
    record: PartyRecord,
    history: dict[str, list[Raw]],
    pointer: str,
    version: int,
    *,
    is_alone: bool,
) -> None:
    """Check one party with its history, and add its rows.

    Unless it `is_alone`, others may have changed the rules, so its undo steps are checked against
    the rules only when they are used.
    """
    state, number = record.state, record.state.truth.number
    world.restore({layer: values for layer, values in record.marks.items() if layer not in SHARED})
    if not is_alone:
        world.restore({"explored": world.first_steps()})
    world.commit()
    steps = len(world.players.trail.loaded) + len(world.astray.loaded)
    heard_of = len(world.heard_of.loaded)
    check_party(world, state if is_alone else following_epoch(world.rules, world.land.epoch, state))
    check_exits(world.atlas.layout, record.marks, f"{pointer}/marks")
    _check_snapshot(state, number, steps, heard_of, f"{pointer}/state")
    counters = Counters(record.revision, *(len(history[name]) for name in LOGS.values()))
    rows.add_party(world, state, counters, len(history["undo"]))
    for audience, name in LOGS.items():
        events = _events(codec.EVENT_TYPES[audience], f"{pointer}/{name}", history[name])
        while page := list(islice(events, codec.PAGE_EVENTS)):
            rows.add_events(number, audience, page)
    for index in reversed(range(len(history["undo"]))):
        place = f"{pointer}/undo/{index}"
        step = _parse(UndoStep, _upgraded(history["undo"][index], version), place)
        _check_step(step.marks, f"{place}/marks")
        if is_alone:
            world.restore(step.marks)
            check_restored(world, step.state, step.marks, f"{place}/marks")
        _check_snapshot(step.state, number, steps, heard_of, f"{place}/state")
        rows.add("undo_step", _undo_row(step) | {"depth": index + 1}, number)
    world.rollback()


def _add_log(rows: NewRows, runs: list[tuple[int, int, int, int]]) -> None:
    for last, party, last_in_session, events in runs:
        logged = rows.views[party].last_event if party in rows.views else 0
        if not (
            rows.campaign["last_event"] <= last - events and events <= last_in_session <= logged
        ):
            raise Invalid("The campaign's log does not follow those of its sessions.", "/log")
        rows.campaign["last_event"] = last
        run = {"last_number": last, "last_in_session": last_in_session, "events": events}
        rows.add("campaign_log", run, party)


def _split(
    kind: type[T], content: bytes, long: Sequence[str], pointer: str, version: int = 0
) -> tuple[T, dict[str, list[Raw]]]:
    """Parse a document without its `long` lists, whose items are returned as unparsed JSON.

    Pass the export's format `version` when `content` is only a part of an export.
    """
    try:
        parts = decode(content or b"{}", type=dict[str, Raw])
        lists = {name: decode(parts[name], type=list[Raw]) for name in long if name in parts}
    except (ValueError, RecursionError):
        # The content is not an export. Let pydantic say why, as it does for any other body.
        return _parse(kind, content, pointer), defaultdict(list)
    if other := _OTHER_KIND.get((kind, bytes(parts.get("format", b"")))):
        raise Invalid(f"This is the export of a {other}. Send it to /{other}s/import.", "/format")
    version = version or _VERSIONS.get(bytes(parts.get("format_version", b"")), FORMAT_VERSION)
    rest = _upgraded(encode(parts | dict.fromkeys(lists, ())), version)
    return _parse(kind, rest, pointer), lists


def _upgraded(holder: bytes | Raw, version: int) -> bytes | Raw:
    """Upgrade the `state` in this JSON to format 3. A malformed one is left for pydantic."""
    if version < 3:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            parts = decode(holder, type=dict[str, Raw])
            upgrade_state(state := decode(parts["state"]))
            return encode(parts | {"state": state})
    return holder


def is_campaign_archive(content: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return (
            bytes(decode(content, type=dict[str, Raw]).get("format", b"")) == b'"hexmarch_campaign"'
        )
    return False


def _parse(kind: Any, text: bytes | Raw, pointer: str) -> Any:
    try:
        return adapter(kind).validator.validate_json(bytes(text))
    except ValidationError as error:
        refusal = refusal_of(error)
        raise refusal.under(pointer) if isinstance(refusal, Invalid) else refusal from None


def _events(kind: Any, pointer: str, texts: list[Raw]) -> Iterator[Event]:
    for index, text in enumerate(texts):
        event = _parse(kind, text, f"{pointer}/{index}")
        if event.number != index + 1:
            raise Invalid("Events are numbered from 1, without gaps.", pointer)
        yield event


def _undo_row(step: UndoStep) -> dict[str, Any]:
    return {
        "snapshot": codec.write_state(step.state),
        "entries": codec.write_entries(step.marks),
        "players_saw": step.players_saw,
        "events": codec.write_spans(step.events),
    }


def _check_step(entries: Entries, pointer: str) -> None:
    if "map" in entries:
        raise Invalid("No command replaces the map.", pointer)
    if any(entries.get(layer, {}).get(WHOLE, True) is None for layer in DOCUMENTS):
        raise Invalid("An undo step takes away the routes, rules or tables.", pointer)


def _check_snapshot(state: State, number: int, steps: int, heard_of: int, pointer: str) -> None:
    """Check a state against its party's `number`, and the sizes of its trail and `heard_of`."""
    truth, known, schedule = state.truth, state.known, state.truth.schedule
    faults = {
        "The party has taken more steps than its trail shows.": truth.steps > steps,
        "The party strayed at a step that it has not taken.": (truth.strayed_at or 0) > truth.steps,
        "A party that is not lost knows where it is.": (
            not truth.lost and truth.position != known.position
        ),
        "A mount lacks its name or its numbers.": not all(
            it.name and it.hp and it.save_target for it in known.party.mounts
        ),
        "The party has heard of more hexes than its map shows.": truth.heard_of > heard_of,
        "The party has no number, or another.": not 0 < truth.number == number,
        "There are too many timers.": len(truth.timers) + len(known.timers) > limits.TIMERS,
        "Checks are due on a day that has not started.": truth.today.checks_due and not known.today,
        "The day has no morning left.": known.today and known.today.phase == "morning",
        "Too many checks are due.": len(truth.today.checks_due) > limits.CHECKS_DUE,
        "The schedule is too long.": schedule and len(schedule.hits) > limits.DAYS + 1,
        "A count is too great.": _greatest(state) > _MOST_COUNTED,
    }
    for detail, found in faults.items():
        if found:
            raise Invalid(detail, pointer)


def _greatest(value: Any) -> int:
    """The largest number in a snapshot, skipping the party and weather, which check their own."""
    if isinstance(value, int):
        return abs(value)
    if isinstance(value, dict):
        value = tuple(value.values())
    elif is_dataclass(value):
        value = tuple(getattr(value, name) for name in value.__dataclass_fields__)
    return max(map(_greatest, value), default=0) if isinstance(value, tuple) else 0
