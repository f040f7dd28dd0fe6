"""Where each party of a campaign is on each day, and word to the referee when two meet."""

from hexmarch.expedition.events.company import PartiesMet
from hexmarch.expedition.model.entries import Whereabouts
from hexmarch.expedition.model.state import State
from hexmarch.expedition.procedures.company.reliance import rely_on
from hexmarch.expedition.turn import Turn

_MOST_NAMED = 10


def whereabouts_of(state: State) -> tuple[str, Whereabouts]:
    """The key and the value that say where a party now is."""
    truth, known = state.truth, state.known
    return f"{truth.position} {known.day}", Whereabouts(known.party.name, truth.steps)


def publish_whereabouts(turn: Turn) -> None:
    """Let the other parties find this one in its true hex today."""
    if turn.world.other_parties:
        turn.world.whereabouts.put(*whereabouts_of(turn.state))
        rely_on(turn, turn.truth.position)


def look_for_company(turn: Turn, camped: bool) -> None:
    """Tell the referee of any other party that is in this hex on this day."""
    if other_parties := turn.world.other_parties:
        key, _ = whereabouts_of(turn.state)
        if found := other_parties.published("whereabouts", key, _MOST_NAMED + 1):
            named, more = found[:_MOST_NAMED], len(found) > _MOST_NAMED
            names, ids = [it.party for _, it in named], [id for id, _ in named]
            turn.record(
                PartiesMet(
                    turn.truth.position, parties=names, sessions=ids, camped=camped, more=more
                )
            )
