"""A whole session or campaign outside the database: the formats of exports, and writing them."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema, model_validator
from pydantic_core import to_json
from sqlalchemy import Executable, Row, select

from hexmarch import limits
from hexmarch.errors import Invalid
from hexmarch.expedition.model.layer_table import DERIVED, DOCUMENTS, PUBLISHED, WHOLE
from hexmarch.expedition.model.state import Secrecy, State
from hexmarch.expedition.procedures.company.whereabouts import whereabouts_of
from hexmarch.expedition.report import PlayerEvent, RefereeEvent
from hexmarch.fields import Flag, Input, Name, Whole
from hexmarch.store.db.schema import ENTRY_ROWS, LAND_ROWS, LOG_PAGES, PUBLISHED_ROWS, UNDO_STEPS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.entries import DOCUMENT_PARTS
from hexmarch.store.sessions.logs import runs_of
from hexmarch.store.sessions.registry import campaign_in_brief
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

FORMAT_VERSION = 3
LOGS: dict[codec.Audience, str] = {"referee": "events", "player": "player_events"}
_OPAQUE = WithJsonSchema({"description": "Hexmarch's own record. Send it back as it came."})
_Layers = dict[str, dict[str, str]]
"""Stored text, by layer and key."""
_Number = Annotated[int, Whole(1, 10**9)]
_LandRevision = Annotated[int, Whole(0, 10**7)]


class UndoStep(Input):
    state: State
    marks: codec.StoredEntries
    players_saw: Flag
    events: codec.EventSpans | None = None


class PartyRecord(Input):
    """One party, with its history."""

    revision: _Number
    state: Annotated[State, _OPAQUE]
    marks: Annotated[codec.StoredEntries, _OPAQUE]
    undo: Annotated[list[UndoStep], _OPAQUE]
    events: Annotated[list[RefereeEvent], _OPAQUE]
    player_events: Annotated[list[PlayerEvent], _OPAQUE]


class _Export(Input):
    format_version: Annotated[int, Whole(1, FORMAT_VERSION)]
    seed: Name
    land_revision: _LandRevision = 0
    external_ref: Name | None = None
    """Never exported; add it to give what is imported one."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_newer_format(cls, data: Any) -> Any:
        version = data.get("format_version") if isinstance(data, dict) else None
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise Invalid("This export is from a newer version of Hexmarch.", "/format_version")
        return data


class Archive(PartyRecord, _Export):
    """A whole session, with its secrets and its seed but not its tokens."""

    format: Literal["hexmarch"]


class CampaignArchive(_Export):
    """A whole campaign, with its secrets and its seed but not its tokens."""

    format: Literal["hexmarch_campaign"]
    name: Name
    secrecy: Secrecy
    parties_made: _LandRevision
    land: Annotated[codec.StoredEntries, _OPAQUE]
    of_deleted_parties: Annotated[codec.StoredEntries, _OPAQUE]
    log: Annotated[list[tuple[_Number, _Number, _Number, _Number]], _OPAQUE]
    sessions: Annotated[list[PartyRecord], Field(max_length=limits.CAMPAIGN_PARTIES), _OPAQUE]


def write_archive(transaction: Transaction, session: Session, with_undo: bool) -> Iterator[str]:
    """An Archive in pieces, put together from the stored text without reading it.

    One party of several comes with the land as it now is, and so with no undo history.
    """
    campaign = session.campaign
    layers = _land(transaction, campaign) | _own(transaction, session)
    if weather := _published(transaction, campaign, [session.number]).get("weather"):
        layers["weather"] = weather
    yield _object(_head("hexmarch", campaign)).removesuffix("}") + ","
    state = session.snapshot if campaign.head.is_lone else codec.write_state(session.state)
    yield from _party(transaction, session, state, layers, with_undo and campaign.head.is_lone)


def write_campaign_archive(
    transaction: Transaction, campaign: Campaign, with_undo: bool
) -> Iterator[str]:
    """A CampaignArchive in pieces."""
    sessions = list(transaction.sessions_of(campaign))
    numbers = {session.id: session.number for session in sessions}
    deleted = set(range(campaign.head.parties_made + 1)).difference(numbers.values())
    head = _head("hexmarch_campaign", campaign) | {
        "name": _json(campaign_in_brief(transaction, campaign.id).name),
        "secrecy": _json(campaign.head.secrecy),
        "parties_made": _json(campaign.head.parties_made),
        "land": _layers(_land(transaction, campaign)),
        "of_deleted_parties": _layers(_published(transaction, campaign, deleted)),
    }
    yield _object(head).removesuffix("}")
    yield from _list("log", _campaign_log(transaction, campaign, numbers))
    yield ',"sessions":['
    for place, session in enumerate(sessions):
        yield ",{" if place else "{"
        layers = _own(transaction, session) | _published(transaction, campaign, [session.number])
        if campaign.head.is_lone:
            key, whereabouts = whereabouts_of(session.state)
            layers["whereabouts"] = {key: codec.write_entry("whereabouts", whereabouts) or ""}
        yield from _party(transaction, session, session.snapshot, layers, with_undo)
    yield "]}"


def _campaign_log(
    transaction: Transaction, campaign: Campaign, numbers: dict[str, int]
) -> Iterator[str]:
    """Each run of events, with its party's number in place of its session's id."""
    after = 0
    while runs := runs_of(transaction, campaign, after, limits.EVENTS_PAGE):
        after = runs[-1].last_number
        yield from (_json((last, numbers[id], *rest)) for last, id, *rest in runs if id in numbers)


def _published(transaction: Transaction, campaign: Campaign, parties: Iterable[int]) -> _Layers:
    """These parties' published entries. For `relied_on`, each key keeps its latest revision."""
    rows = PUBLISHED_ROWS.c
    layers: _Layers = {}
    for party, layer in product(sorted(parties), PUBLISHED - DERIVED):
        query = select(rows.key, rows.value).where(
            rows.party == party, rows.campaign_id == campaign.id, rows.layer == layer
        )
        for key, value in _rows(transaction, query):
            texts = layers.setdefault(layer, {})
            texts[key] = max(value, texts.get(key, "0"), key=int) if layer == "relied_on" else value
    return layers


def _head(kind: str, campaign: Campaign) -> dict[str, str]:
    head = {"format": kind, "format_version": FORMAT_VERSION, "seed": campaign.head.seed}
    head["land_revision"] = campaign.head.land_revision
    return {name: _json(value) for name, value in head.items()}


def _rows(transaction: Transaction, query: Executable) -> Iterable[Any]:
    # Without `yield_per`, PostgreSQL's driver would hold all the rows at once.
    return transaction.connection.execute(query, execution_options={"yield_per": 100})


def _by_layer(rows: Iterable[tuple[str, str, str]]) -> _Layers:
    layers: _Layers = {}
    for layer, key, value in rows:
        layers.setdefault(layer, {})[key] = value
    return layers


def _land(transaction: Transaction, campaign: Campaign) -> _Layers:
    query = select(*LAND_ROWS.c["layer", "key", "value"]).where(
        LAND_ROWS.c.campaign_id == campaign.id, LAND_ROWS.c.layer.not_in(DERIVED)
    )
    layers = _by_layer(_rows(transaction, query))
    for layer in DOCUMENTS - DERIVED:
        parts = DOCUMENT_PARTS(transaction.connection, {"campaign_id": campaign.id, "layer": layer})
        layers[layer] = {WHOLE: "".join(text for (text,) in parts)}
    return layers


def _own(transaction: Transaction, session: Session) -> _Layers:
    query = select(*ENTRY_ROWS.c["layer", "key", "value"])
    return _by_layer(_rows(transaction, query.where(ENTRY_ROWS.c.session_id == session.id)))


def _party(
    transaction: Transaction, session: Session, state: str, layers: _Layers, with_undo: bool
) -> Iterator[str]:
    """The fields of a PartyRecord, and its closing brace."""
    yield f'"revision":{session.revision},"state":{state},"marks":{_layers(layers)}'
    steps = select(UNDO_STEPS).where(UNDO_STEPS.c.session_id == session.id)
    rows = _rows(transaction, steps.order_by(UNDO_STEPS.c.depth)) if with_undo else ()
    yield from _list("undo", map(_undo_step, rows))
    for audience, name in LOGS.items():
        pages = (
            select(LOG_PAGES.c.events)
            .where(LOG_PAGES.c.session_id == session.id, LOG_PAGES.c.audience == audience)
            .order_by(LOG_PAGES.c.last_number)
        )
        yield from _list(name, (it.replace("\n", ",") for (it,) in _rows(transaction, pages)))
    yield "}"


def _layers(layers: _Layers) -> str:
    return _object({name: _object(dict(sorted(layers[name].items()))) for name in sorted(layers)})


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
