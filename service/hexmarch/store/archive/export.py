"""A whole session outside the database: the format of an export, and the writing of one."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema, model_validator
from pydantic_core import to_json
from sqlalchemy import Row, select

from hexmarch.errors import Invalid
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import DOCUMENTS, INDEXES, WHOLE
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Flag, Input, Name, Whole
from hexmarch.store.db.schema import ENTRY_ROWS, LOG_PAGES, UNDO_STEPS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.entries import DOCUMENT_PARTS
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

FORMAT_VERSION = 2
LOGS: dict[codec.Audience, str] = {"referee": "events", "player": "player_events"}
_OPAQUE = WithJsonSchema({"description": "Hexmarch's own record. Send it back as it came."})


class UndoStep(Input):
    state: State
    marks: codec.StoredEntries
    players_saw: Flag
    events: codec.EventSpans | None = None


class Archive(Input):
    """A whole session, with its secrets and its seed but not its tokens."""

    format: Literal["hexmarch"]
    format_version: Annotated[int, Whole(1, FORMAT_VERSION)]
    seed: Name
    revision: Annotated[int, Whole(1, 10**9)]
    state: Annotated[State, _OPAQUE]
    marks: Annotated[codec.StoredEntries, _OPAQUE]
    undo: Annotated[list[UndoStep], _OPAQUE]
    events: Annotated[list[RefereeEvent], _OPAQUE]
    player_events: Annotated[list[PlayerEvent], _OPAQUE]
    external_ref: Name | None = None
    """Never exported; add it to give the imported session one."""

    @model_validator(mode="before")
    @classmethod
    def _not_from_the_future(cls, data: Any) -> Any:
        version = data.get("format_version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise Invalid("This export is from a newer version of Hexmarch.", "/format_version")
        return data


def write_archive(transaction: Transaction, session: Session, with_undo: bool) -> Iterator[str]:
    """An Archive in pieces, put together from the stored text without reading it."""
    connection, id = transaction.connection, session.id
    # Or PostgreSQL's driver would hold all the rows at once.
    run = partial(connection.execute, execution_options={"yield_per": 100})
    layers: dict[str, dict[str, str]] = {}
    for layer in sorted(DOCUMENTS - INDEXES):
        parts = DOCUMENT_PARTS(connection, {"session_id": id, "layer": layer})
        layers[layer] = {WHOLE: "".join(text for (text,) in parts)}
    entries = select(*ENTRY_ROWS.c["layer", "key", "value"]).where(
        ENTRY_ROWS.c.session_id == id, ENTRY_ROWS.c.layer.not_in(INDEXES)
    )
    for layer, key, value in sorted(map(tuple, run(entries))):
        layers.setdefault(layer, {})[key] = value
    head = {
        "format": _json("hexmarch"),
        "format_version": _json(FORMAT_VERSION),
        "seed": _json(session.seed),
        "revision": _json(session.revision),
        "state": session.snapshot,
        "marks": _object({layer: _object(texts) for layer, texts in layers.items()}),
    }
    yield _object(head).removesuffix("}")
    steps = select(UNDO_STEPS).where(UNDO_STEPS.c.session_id == id).order_by(UNDO_STEPS.c.depth)
    yield from _list("undo", map(_undo_step, run(steps) if with_undo else ()))
    for audience, name in LOGS.items():
        pages = (
            select(LOG_PAGES.c.events)
            .where(LOG_PAGES.c.session_id == id, LOG_PAGES.c.audience == audience)
            .order_by(LOG_PAGES.c.last_number)
        )
        yield from _list(name, (events.replace("\n", ",") for (events,) in run(pages)))
    yield "}"


def _undo_step(row: Row[Any]) -> str:
    saw, events = "true" if row.players_saw else "false", row.events or "null"
    return f'{{"state":{row.snapshot},"marks":{row.entries},"players_saw":{saw},"events":{events}}}'


def _json(value: object) -> str:
    return to_json(value).decode()


def _list(name: str, texts: Iterable[str]) -> Iterator[str]:
    yield f',"{name}":['
    for index, text in enumerate(texts):
        yield f",{text}" if index else text
    yield "]"


def _object(texts: dict[str, str]) -> str:
    return "{" + ",".join(f"{_json(key)}:{text}" for key, text in texts.items()) + "}"
