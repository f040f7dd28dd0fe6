"""Commands on a stored session, and taking them back. Each returns `Changes`, and saves nothing."""

from collections.abc import Callable
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import select

from hexmarch import budget
from hexmarch.errors import Refusal
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.referee.undo import Earlier, handle_undo
from hexmarch.expedition.turn import Turn
from hexmarch.store.db.schema import UNDO_STEPS
from hexmarch.store.db.statements import by_key
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.changes import Changes, make_changes
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.logs import read_pages
from hexmarch.store.sessions.parties import require_not_ended, undo_joint
from hexmarch.store.sessions.retries import Reply
from hexmarch.store.sessions.saving import save, top_of_undo
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

C = TypeVar("C")
_UNDO_STEP = select(UNDO_STEPS).where(*by_key(UNDO_STEPS))


def play(
    transaction: Transaction, session: Session, handler: Callable[[Turn, C], None], command: C
) -> Changes:
    """Play `command` by `handler`. If it is refused, nothing has changed."""
    require_not_ended(session)
    return make_changes(transaction, session, handler, command)


def undo(transaction: Transaction, session: Session) -> Changes:
    """Put back the state and world, and mark the events. Refused: `nothing_to_undo`, `built_on`."""
    require_not_ended(session)
    if not session.undo_depth:
        raise Refusal("nothing_to_undo", "There is nothing to undo.")
    transaction.flush()
    row = transaction.connection.execute(_UNDO_STEP, top_of_undo(session)).all()[0]
    budget.check_parse_size(budget.estimate_bytes(row.entries))
    state, entries = codec.read_state(row.snapshot), codec.read_entries(row.entries)
    pages: dict[Audience, list[list[Event]]] = {}
    taken_back: dict[Audience, list[Event]] = {"referee": [], "player": []}
    for audience, (after, last) in codec.read_spans(row.events).items():
        pages[audience] = read_pages(transaction, session, audience, after, last)
        taken_back[audience] = [it for it in chain(*pages[audience]) if after < it.number <= last]
    earlier = Earlier(state, entries, row.players_saw, taken_back["referee"], taken_back["player"])
    others = undo_joint(transaction, session)
    changes = make_changes(transaction, session, handle_undo, earlier)
    changes.others = others
    changes.marked_pages = [
        row
        for audience, marked in pages.items()
        for page in marked
        for row in codec.log_pages(session.id, audience, page)
    ]
    return changes


def play_and_save(
    transaction: Transaction, session: Session, command: Callable[..., Changes], *arguments: Any
) -> Reply:
    """Run `command`, which is `play`, `undo` or one from `parties`, and save its changes."""
    return save(transaction, session, command(transaction, session, *arguments))
