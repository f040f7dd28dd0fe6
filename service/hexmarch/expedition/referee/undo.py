"""Taking back a command."""

from dataclasses import dataclass

from hexmarch.expedition.events.public import Undone
from hexmarch.expedition.model.layers import Entries
from hexmarch.expedition.model.state import State
from hexmarch.expedition.turn import Turn


@dataclass(frozen=True, slots=True)
class Earlier:
    """How things stood before a command."""

    state: State
    entries: Entries
    players_saw: bool


def handle_undo(turn: Turn, earlier: Earlier) -> None:
    """Go back to `earlier`. The dice counts go too, so the same orders meet the same rolls."""
    turn.world.restore(earlier.entries)
    turn.state = earlier.state
    turn.truth, turn.known = earlier.state.truth, earlier.state.known
    (turn.announce if earlier.players_saw else turn.record)(Undone())
