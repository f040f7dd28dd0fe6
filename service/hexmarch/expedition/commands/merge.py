"""Making one party of two."""

from hexmarch import budget
from hexmarch.errors import Refusal
from hexmarch.expedition.events.company import (
    EncountersPooled,
    Merged,
    RationsUntracked,
    RollsPooled,
)
from hexmarch.expedition.events.records import Undone
from hexmarch.expedition.model.layers import Layer, step_key
from hexmarch.expedition.model.state import Joint, State
from hexmarch.expedition.model.world import OtherParty
from hexmarch.expedition.procedures.company.pooled_maps import pool_maps
from hexmarch.expedition.procedures.company.pooling import pool_states
from hexmarch.expedition.procedures.company.whereabouts import whereabouts_of
from hexmarch.expedition.procedures.march.bearings import regain_bearings
from hexmarch.expedition.referee.undo import require_playable
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Input, Name


class MergeOrder(Input):
    """The party to take in."""

    session: Name
    """The other party's session id. That session ends, and its logs stay readable."""


def handle_merge(turn: Turn, other: OtherParty) -> None:
    """Take in the other party. Refused with `not_together` or `limit_reached`."""
    known, truth, theirs = turn.known, turn.truth, other.state
    _require_together(turn.state, theirs)
    truth.joint, ours = Joint("merge", theirs.truth.number), turn.state.copy()
    turn.announce(Merged(party=theirs.known.party.name, into=known.party.name, session=other.id))
    if truth.lost and not theirs.truth.lost:
        regain_bearings(turn)
    pool_maps(turn, other)
    pool_states(turn, ours, theirs)
    if known.rations is None and (ours.known.rations, theirs.known.rations) != (None, None):
        turn.record(RationsUntracked(ours.known.rations or theirs.known.rations or 0))
    if met := _append(turn.world.met, other.world.met, after=truth.encounters):
        truth.encounters = met[-1]
        turn.record(EncountersPooled(met[0], met[-1]))
    if rolled := _append(turn.world.rolled, other.world.rolled, after=truth.rolled):
        # If both have rolls, a number is left unused, or `latest` could reveal the wrong one.
        truth.rolled = rolled[-1] + (truth.rolled > 0)
        turn.record(RollsPooled(rolled[0], rolled[-1]))


def _append(ours: Layer[str], theirs: Layer[str], after: int) -> range:
    """Copy their numbered entries to follow ours. Returns the new numbers."""
    texts = theirs.all().values()
    budget.spend(len(texts))
    for number, text in enumerate(texts, after + 1):
        ours.add(step_key(number), text)
    return range(after + 1, after + 1 + len(texts))


def handle_end(turn: Turn, why: Merged | Undone) -> None:
    """End a party that has been merged into another, or whose split has been undone."""
    turn.is_own_doing, turn.known.ended = False, True
    # The ended party can still be met in its past hexes, but here it is part of the other.
    turn.world.whereabouts.put(whereabouts_of(turn.state)[0], None)
    turn.announce(why)


def handle_revive(turn: Turn, _: None) -> None:
    """Bring back a party whose merge has been undone. Refused with `built_on`."""
    turn.is_own_doing, turn.known.ended = False, False
    require_playable(turn, {"chart": turn.world.players.chart.all()})
    turn.world.whereabouts.put(*whereabouts_of(turn.state))
    turn.announce(Undone("the merging of the parties"))


def _require_together(ours: State, theirs: State) -> None:
    if ours.known.day != theirs.known.day:
        reason = f"This one is at day {ours.known.day}, and the other at day {theirs.known.day}."
    elif ours.truth.position != theirs.truth.position:
        reason = f"This one is at {ours.truth.position}, and the other at {theirs.truth.position}."
    elif ours.known.in_camp or theirs.known.in_camp:
        reason = "An encounter has paused the night of one. End the day of both first."
    else:
        return
    raise Refusal("not_together", "The parties are not together.", reason)
