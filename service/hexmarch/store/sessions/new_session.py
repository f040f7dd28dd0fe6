"""A session on its way into the database, whether new or imported."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.expedition.events.base import Event
from hexmarch.expedition.events.secret import TableUnused
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.views import RefereeView, referee_view
from hexmarch.expedition.model.world import World
from hexmarch.expedition.report import stamp
from hexmarch.expedition.turn import Turn
from hexmarch.store.sessions import codec


@dataclass(slots=True)
class SessionRows:
    """The rows of a session that has no id yet. Plain data, so a worker process can make it."""

    seed: str
    external_ref: str | None
    view: RefereeView
    last_player_event: int
    snapshot: str
    entries: dict[tuple[str, str], str | None]
    """By key and layer."""
    pages: list[dict[str, Any]]
    undo_steps: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[UnusedTable] = field(default_factory=list)


def rows_of_setup(turn: Turn, seed: str, external_ref: str | None) -> SessionRows:
    """The rows of a session whose party has just been set up by `turn`."""
    logs = turn.referee_events, turn.player_events
    for events in logs:
        stamp(events, 0, codec.timestamp())
    rows = session_rows(seed, external_ref, turn.world, turn.state, 1, *logs)
    rows.warnings = [it.warning for it in turn.referee_events if isinstance(it, TableUnused)]
    return rows


def session_rows(
    seed: str,
    external_ref: str | None,
    world: World,
    state: State,
    revision: int,
    events: Sequence[Event],
    player_events: Sequence[Event],
) -> SessionRows:
    return SessionRows(
        seed=seed,
        external_ref=external_ref,
        view=referee_view("", world.rules, state, revision, len(events)),
        last_player_event=len(player_events),
        snapshot=codec.write_state(state),
        entries={
            (key, name): codec.write_entry(name, value)
            for name, layer in world.layers.items()
            for key, value in layer.all().items()
        },
        pages=[
            *codec.log_pages("", "referee", events),
            *codec.log_pages("", "player", player_events),
        ],
    )
