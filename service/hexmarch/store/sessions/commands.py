"""Playing a command on a stored session: first working out its rows, then saving them."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import delete, select

from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import DOCUMENTS
from hexmarch.expedition.referee.undo import Earlier, handle_undo
from hexmarch.expedition.report import Counters, make_report
from hexmarch.expedition.turn import Turn, play_turn
from hexmarch.fields import dump
from hexmarch.store.db.schema import UNDO_STEPS
from hexmarch.store.db.statements import by_key
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_pages, rewrite_pages
from hexmarch.store.sessions.retries import Reply
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

C = TypeVar("C")

_UNDO_STEP = select(UNDO_STEPS).where(*by_key(UNDO_STEPS))
_DROP_UNDO_STEP = delete(UNDO_STEPS).where(*by_key(UNDO_STEPS))


@dataclass(slots=True)
class _Changes:
    """What came of a command, ready to be saved."""

    reply: bytes
    state: State
    snapshot: str
    counters: Counters
    entries: dict[tuple[str, str, str], str | None]
    log_pages: list[dict[str, Any]]
    undo_step: dict[str, Any]


def play_command(
    transaction: Transaction, session: Session, handler: Callable[[Turn, C], None], command: C
) -> Reply:
    """Play `command` by `handler`, and save it. If it is refused, nothing has changed."""
    changes = _work_out(
        session, handler, command, command if isinstance(command, Rolling) else None
    )
    session.undo_depth += 1
    transaction.add("undo_step", [changes.undo_step | _top_of_undo(session)])
    return _save(transaction, session, changes)


def undo(transaction: Transaction, session: Session, command: Rolling) -> Reply:
    """Put back the state and world, and mark the events. Refused with `nothing_to_undo`."""
    if not session.undo_depth:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    transaction.flush()
    row = transaction.connection.execute(_UNDO_STEP, _top_of_undo(session)).one()
    state, entries = codec.read_state(row.snapshot), codec.read_entries(row.entries)
    pages: dict[Audience, list[list[Event]]] = {}
    taken_back: dict[Audience, list[Event]] = {"referee": [], "player": []}
    for audience, (after, last) in codec.read_spans(row.events).items():
        pages[audience] = read_pages(transaction, session, audience, after, last)
        taken_back[audience] = [it for it in chain(*pages[audience]) if after < it.number <= last]
    earlier = Earlier(state, entries, row.players_saw, taken_back["referee"], taken_back["player"])
    changes = _work_out(session, handle_undo, earlier, command)
    for audience, marked in pages.items():
        rewrite_pages(transaction, session, audience, marked)
    transaction.connection.execute(_DROP_UNDO_STEP, _top_of_undo(session))
    session.undo_depth -= 1
    return _save(transaction, session, changes)


def _top_of_undo(session: Session) -> dict[str, Any]:
    return {"session_id": session.id, "depth": session.undo_depth}


def _work_out(
    session: Session, handler: Callable[[Turn, C], None], command: C, rolling: Rolling | None
) -> _Changes:
    id, world, dice = session.id, session.world, SeededDice(session.seed, rolling)
    turn = play_turn(world, session.state, dice, handler, command)
    (_, told, shown), after = session.counters, session.counters.after(turn)
    try:
        report = make_report(id, session.state, session.counters, turn, dice, codec.timestamp())
        return _Changes(
            reply=dump(report),
            state=turn.state,
            snapshot=codec.write_state(turn.state),
            counters=after,
            entries={
                (id, key, layer): codec.write_entry(layer, world.layers[layer].get(key))
                for layer, keys in turn.overwritten.items()
                for key in keys
            },
            log_pages=[
                *codec.log_pages(id, "referee", turn.referee_events),
                *codec.log_pages(id, "player", turn.player_events),
            ],
            undo_step={
                "snapshot": session.snapshot,
                "entries": codec.write_entries(turn.overwritten),
                "players_saw": bool(turn.player_events),
                "events": codec.write_spans(
                    {
                        "referee": (told, after.last_event),
                        "player": (shown, after.last_player_event),
                    }
                ),
            },
        )
    except Exception:
        # Others in this transaction go on with the same world.
        world.restore(turn.overwritten)
        world.commit()
        raise


def _save(transaction: Transaction, session: Session, changes: _Changes) -> Reply:
    session.state, session.snapshot = changes.state, changes.snapshot
    session.counters = changes.counters
    for (_, _, layer), text in changes.entries.items():
        if layer in DOCUMENTS:
            session.documents_revision = session.revision
            session.source.document_bytes += len(text or "")
    transaction.save(session)
    transaction.put_entries(changes.entries)
    transaction.add("log_page", changes.log_pages)
    return Reply(changes.reply, session.revision)
