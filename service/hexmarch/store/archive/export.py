"""A whole session outside the database: the format of an export, and the writing of one."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import WithJsonSchema, model_validator
from pydantic_core import to_json
from sqlalchemy import select

from hexmarch.errors import Invalid
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import WHOLE
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Flag, Input, Name, Whole
from hexmarch.store.db.schema import DOCUMENT_ROWS, ENTRY_ROWS, UNDO_STEPS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.logs import last_number, read_log
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

FORMAT_VERSION = 2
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


def write_archive(transaction: Transaction, session: Session, with_undo: bool) -> bytes:
    """An Archive, put together from the stored text without reading it."""
    run, id = transaction.connection.execute, session.id
    layers: dict[str, dict[str, str]] = {}
    documents = (
        select(DOCUMENT_ROWS.c.layer, DOCUMENT_ROWS.c.value)
        .where(DOCUMENT_ROWS.c.session_id == id)
        .order_by(DOCUMENT_ROWS.c.layer)
    )
    for layer, value in run(documents):
        layers[layer] = {WHOLE: value}
    entries = select(*ENTRY_ROWS.c["layer", "key", "value"]).where(ENTRY_ROWS.c.session_id == id)
    for layer, key, value in sorted(map(tuple, run(entries))):
        layers.setdefault(layer, {})[key] = value
    steps = select(UNDO_STEPS).where(UNDO_STEPS.c.session_id == id).order_by(UNDO_STEPS.c.depth)
    undo = (
        _object(
            {
                "state": row.snapshot,
                "marks": row.entries,
                "players_saw": _json(row.players_saw),
                "events": row.events or "null",
            }
        )
        for row in (run(steps) if with_undo else ())
    )

    def log(audience: codec.Audience) -> str:
        return _array(read_log(transaction, session, audience, 0, last_number(session, audience)))

    parts = {
        "format": _json("hexmarch"),
        "format_version": _json(FORMAT_VERSION),
        "seed": _json(session.seed),
        "revision": _json(session.revision),
        "state": session.snapshot,
        "marks": _object({layer: _object(texts) for layer, texts in layers.items()}),
        "undo": _array(undo),
        "events": log("referee"),
        "player_events": log("player"),
    }
    return _object(parts).encode()


def _json(value: object) -> str:
    return to_json(value).decode()


def _array(texts: Iterable[str]) -> str:
    return "[" + ",".join(texts) + "]"


def _object(texts: dict[str, str]) -> str:
    return "{" + ",".join(f'"{key}":{text}' for key, text in texts.items()) + "}"
