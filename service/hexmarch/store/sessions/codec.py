"""Game values as stored JSON. Defaults are left out, so they are part of the format."""

from collections.abc import Sequence
from functools import cache, lru_cache
from time import gmtime, strftime, time
from typing import Annotated, Any, Literal

from pydantic import StringConstraints, TypeAdapter, with_config
from typing_extensions import TypedDict

from hexmarch.atlas.grid import HexKey
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.model.layer_table import DERIVED, LAYERS
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Count, Name, Text, adapter, dump

Audience = Literal["referee", "player"]
PAGE_EVENTS = 50
"""No row of a log holds more, so a reader knows how far past its last event to look."""


_KEY_TYPES = {
    "whole": Literal[""],
    "hex": HexKey,
    "number": Annotated[str, StringConstraints(pattern=r"^#[0-9]{9}$")],
    "name": Name,
    "text": Text,
}
_ENTRIES_TYPES = {
    name: dict[_KEY_TYPES[layer.keyed_by], layer.entry | None]  # type: ignore[valid-type, name-defined]
    for name, layer in LAYERS.items()
    if not layer.derived
}
StoredEntries: Any = with_config(extra="forbid")(
    TypedDict("StoredEntries", _ENTRIES_TYPES, total=False)  # type: ignore[operator]
)
EventSpans = dict[Audience, tuple[Count, Count]]
"""For each log, the number of the event before a command's first, and that of its last."""
_SPANS = TypeAdapter(EventSpans)
EVENT_TYPES: dict[Audience, Any] = {"referee": RefereeEvent, "player": PlayerEvent}
_STATE: TypeAdapter[State] = adapter(State)
_ENTRIES: TypeAdapter[Entries] = TypeAdapter(StoredEntries)


def _text(adapter: TypeAdapter[Any], value: Any) -> str:
    return adapter.serializer.to_json(value, exclude_defaults=True).decode()


def write_state(state: State) -> str:
    return _text(_STATE, state)


def read_state(text: str) -> State:
    return _STATE.validate_json(text)


def write_entries(entries: Entries) -> str:
    if not DERIVED.isdisjoint(entries):
        entries = {layer: values for layer, values in entries.items() if layer not in DERIVED}
    return _text(_ENTRIES, entries) if entries else "{}"


def read_entries(text: str) -> Entries:
    return _ENTRIES.validate_json(text)


@cache
def _entry_adapter(layer: str) -> TypeAdapter[Any]:
    """A layer's adapter, built on first use, since most servers never use them all."""
    return TypeAdapter(LAYERS[layer].entry)


def write_entry(layer: str, value: Any) -> str | None:
    return None if value is None else _text(_entry_adapter(layer), value)


def read_entry(layer: str, text: str) -> Any:
    # Values are never changed in place, so sessions can share them.
    return _read_shared(layer, text) if len(text) < 200 else _read(layer, text)


def _read(layer: str, text: str) -> Any:
    return _entry_adapter(layer).validate_json(text)


_read_shared = lru_cache(maxsize=256)(_read)
_common_rules: dict[str, Any] = {}


def common_rules(text: str) -> Any:
    """A ruleset that sessions share in memory. Only the first 16 small ones are kept; else None."""
    if text not in _common_rules and len(_common_rules) < 16 and len(text) < 20_000:
        _common_rules[text] = _read("rules", text)
    return _common_rules.get(text)


def log_pages(id: str, audience: Audience, events: Sequence[Event]) -> list[dict[str, Any]]:
    """The rows that hold these stamped events, one to a line."""
    pages = []
    for start in range(0, len(events), PAGE_EVENTS):
        page = events[start : start + PAGE_EVENTS]
        last, text = page[-1].number, b"\n".join(map(dump, page)).decode()
        pages.append({"session_id": id, "audience": audience, "last_number": last, "events": text})
    return pages


def read_events(audience: Audience, page: str) -> list[Event]:
    return list(map(adapter(EVENT_TYPES[audience]).validate_json, page.split("\n")))


def write_spans(spans: EventSpans | None) -> str | None:
    return None if spans is None else _SPANS.serializer.to_json(spans).decode()


def read_spans(text: str | None) -> EventSpans:
    return _SPANS.validate_json(text or "{}")


def timestamp() -> str:
    return _written_time(int(time()))


@lru_cache(maxsize=1)
def _written_time(second: int) -> str:
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime(second))
