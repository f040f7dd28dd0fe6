"""Playing a command on a stored session: first working out its rows, then saving them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import delete, select

from hexmarch import budget, limits
from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import LASTING
from hexmarch.expedition.referee.undo import Earlier, handle_undo
from hexmarch.expedition.report import Counters, make_report
from hexmarch.expedition.turn import Turn, play_turn
from hexmarch.fields import dump
from hexmarch.store.db.schema import LOG_PAGES, UNDO_STEPS
from hexmarch.store.db.statements import by_key, upsert
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_pages
from hexmarch.store.sessions.retries import Reply, afford_reply
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

C = TypeVar("C")

_UNDO_STEP = select(UNDO_STEPS).where(*by_key(UNDO_STEPS))
_REWRITE_PAGE = upsert(LOG_PAGES, "events")
_DROP_UNDO_STEP = delete(UNDO_STEPS).where(*by_key(UNDO_STEPS))


@dataclass(slots=True)
class Changes:
    """What came of a command, ready to be saved. Plain data, so a worker process can make it."""

    reply: bytes
    state: State | None
    """None if it was played on another copy of the session."""
    snapshot: str
    counters: Counters
    entries: dict[tuple[str, str, str], str | None]
    log_pages: list[dict[str, Any]]
    undo_step: dict[str, Any] | None
    """None to take the last one away."""
    marked_pages: Sequence[dict[str, Any]] = ()

    @property
    def are_lasting(self) -> bool:
        return not LASTING.isdisjoint([layer for _, _, layer in self.entries])


def play(
    transaction: Transaction, session: Session, handler: Callable[[Turn, C], None], command: C
) -> Changes:
    """Play `command` by `handler`. If it is refused, nothing has changed."""
    return _work_out(session, handler, command, command if isinstance(command, Rolling) else None)


def undo(transaction: Transaction, session: Session, command: Rolling) -> Changes:
    """Put back the state and world, and mark the events. Refused with `nothing_to_undo`."""
    if not session.undo_depth:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    transaction.flush()
    row = transaction.connection.execute(_UNDO_STEP, _top_of_undo(session)).all()[0]
    budget.afford(budget.weigh(row.entries))
    state, entries = codec.read_state(row.snapshot), codec.read_entries(row.entries)
    pages: dict[Audience, list[list[Event]]] = {}
    taken_back: dict[Audience, list[Event]] = {"referee": [], "player": []}
    for audience, (after, last) in codec.read_spans(row.events).items():
        pages[audience] = read_pages(transaction, session, audience, after, last)
        taken_back[audience] = [it for it in chain(*pages[audience]) if after < it.number <= last]
    earlier = Earlier(state, entries, row.players_saw, taken_back["referee"], taken_back["player"])
    changes = _work_out(session, handle_undo, earlier, command)
    changes.undo_step = None
    changes.marked_pages = [
        row
        for audience, marked in pages.items()
        for page in marked
        for row in codec.log_pages(session.id, audience, page)
    ]
    return changes


def _top_of_undo(session: Session) -> dict[str, Any]:
    return {"session_id": session.id, "depth": session.undo_depth}


def _work_out(
    session: Session, handler: Callable[[Turn, C], None], command: C, rolling: Rolling | None
) -> Changes:
    id, world, dice = session.id, session.world, SeededDice(session.seed, rolling)
    turn = play_turn(world, session.state, dice, handler, command)
    (_, told, shown), after = session.counters, session.counters.after(turn)
    changed = turn.overwritten
    try:
        if "route_edits" in changed or "routes" in changed or not world.is_indexed:
            world.index_map()
            changed = changed | world.commit()
        report = make_report(id, session.state, session.counters, turn, dice, codec.timestamp())
        lines = list(map(dump, turn.referee_events)), list(map(dump, turn.player_events))
        if len(reply := codec.write_report(report, *lines)) > limits.REPLY_BYTES:
            raise Invalid(
                f"The reply would be over {limits.REPLY_BYTES >> 20} MB. Play fewer days."
            )
        afford_reply(len(reply))
        return Changes(
            reply=reply,
            state=turn.state,
            snapshot=codec.write_state(turn.state),
            counters=after,
            entries={
                (id, key, layer): codec.write_entry(layer, world.layers[layer].get(key))
                for layer, keys in changed.items()
                for key in keys
            },
            log_pages=[
                *codec.pages_of(id, "referee", turn.referee_events, lines[0]),
                *codec.pages_of(id, "player", turn.player_events, lines[1]),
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
        world.rollback()
        world.restore(changed)
        world.commit()
        raise


def play_and_save(
    transaction: Transaction, session: Session, work_out: Callable[..., Changes], *arguments: Any
) -> Reply:
    """`work_out` is `play` or `undo`."""
    return save(transaction, session, work_out(transaction, session, *arguments))


def save(transaction: Transaction, session: Session, changes: Changes) -> Reply:
    """Store changes that were worked out at the session's present revision."""
    if changes.undo_step:
        session.undo_depth += 1
        transaction.add("undo_step", [changes.undo_step | _top_of_undo(session)])
    else:
        _REWRITE_PAGE(transaction.connection, list(changes.marked_pages))
        transaction.connection.execute(_DROP_UNDO_STEP, _top_of_undo(session))
        session.undo_depth -= 1
    session.snapshot, session.counters = changes.snapshot, changes.counters
    session.state = changes.state or codec.read_state(changes.snapshot)
    if lasting := changes.are_lasting:
        session.documents_revision = session.revision
    session.source.passing_weight += sum(map(len, filter(None, changes.entries.values())))
    transaction.save(session)
    transaction.put_entries(changes.entries)
    transaction.add("log_page", changes.log_pages)
    if lasting or not changes.state:
        transaction.flush()
        session.forget(lasting)
    return Reply(changes.reply, session.revision)
