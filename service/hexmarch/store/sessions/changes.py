"""What comes of a command on a stored session: first working out its rows, then saving them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from hexmarch import limits
from hexmarch.dice.rolls import Rolling, SeededDice
from hexmarch.errors import Invalid
from hexmarch.expedition.model.layer_table import PINNED, SHARED
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import player_view
from hexmarch.expedition.playing import play_turn
from hexmarch.expedition.report import Counters, make_report, order_report
from hexmarch.expedition.turn import Turn
from hexmarch.fields import dump
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.retries import check_reply_size
from hexmarch.store.sessions.rows import EntryTexts
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

C = TypeVar("C")


@dataclass(slots=True)
class Changes:
    """All that a command changes, ready to save. It is plain data, so a worker can make it."""

    session_id: str
    reply: bytes
    tag: int
    """The reply's `ETag`."""
    state: State | None
    """The new state. None if a worker played the command, on its own copy of the session."""
    snapshot: str
    counters: Counters
    entries: EntryTexts
    log_pages: list[dict[str, Any]]
    undo_step: dict[str, Any] | None
    """The row that undoes the command. None if the command cannot be undone on its own."""
    marked_pages: Sequence[dict[str, Any]] | None = None
    """Log pages with their events marked as undone. Set only by undo, which drops its step too."""
    new_row: dict[str, Any] | None = None
    """For a new party, the columns of its row that do not come from play."""
    others: "list[Changes]" = field(default_factory=list)
    """The same command's changes to another party."""
    first_published: EntryTexts = field(default_factory=dict)
    """When a second party joins a lone one, the entries that the first must now publish."""

    @property
    def shared_layers(self) -> set[str]:
        return {layer for layer, _ in self.entries if layer in SHARED}

    @property
    def touch_pinned_layers(self) -> bool:
        return not PINNED.isdisjoint(self.shared_layers)


def make_changes(
    transaction: Transaction,
    session: Session,
    handler: Callable[[Turn, C], None],
    command: C,
    state: State | None = None,
) -> Changes:
    """Play `command` on the session, or on a new party's `state`. A refusal changes nothing."""
    id, world, state = session.id, session.world, state or session.state
    rolling = command if isinstance(command, Rolling) else None
    dice = SeededDice(session.campaign.head.seed, rolling, state.truth.number)
    turn = play_turn(world, state, dice, handler, command, transaction.actor)
    (_, told, shown), after = session.counters, session.counters.after(turn)
    changed = turn.overwritten
    try:
        # A format 1 map has no index. Only a command's last turn adds it: no refusal can follow.
        is_due = turn.is_own_doing and not world.land.is_indexed
        if is_due or "route_edits" in changed or "routes" in changed:
            world.land.index_map()
        if world.other_parties:
            world.index_trail(changed)
        changed = changed | world.commit()
        at, by = codec.timestamp(), transaction.actor
        report = make_report(session.ids, state, session.counters, turn, dice, at, by)
        if turn.by_players:
            tag = after.last_player_event
            view = player_view(session.ids, world.rules, turn.known, tag)
            reply = dump(order_report(report, view))
        else:
            tag, reply = after.revision, dump(report)
        if len(reply) > limits.REPLY_BYTES:
            raise Invalid(
                f"The reply would be over {limits.REPLY_BYTES >> 20} MB. Play fewer days."
            )
        check_reply_size(len(reply))
        spans: codec.EventSpans = {
            "referee": (told, after.last_event),
            "player": (shown, after.last_player_event),
        }
        undo_step = {
            "snapshot": session.snapshot,
            "entries": codec.write_entries(turn.overwritten),
            "players_saw": bool(turn.player_events),
            "events": codec.write_spans(spans),
        }
        return Changes(
            id,
            reply,
            tag,
            turn.state,
            codec.write_state(turn.state),
            after,
            entries={
                (layer, key): codec.write_entry(layer, world.layers[layer].get(key))
                for layer, keys in changed.items()
                for key in keys
            },
            log_pages=[
                *codec.log_pages(id, "referee", turn.referee_events),
                *codec.log_pages(id, "player", turn.player_events),
            ],
            undo_step=undo_step if turn.is_own_doing and session.revision else None,
        )
    except Exception:
        # Put the world back, since later jobs in this transaction use it.
        world.rollback()
        world.restore(changed)
        world.commit()
        raise
