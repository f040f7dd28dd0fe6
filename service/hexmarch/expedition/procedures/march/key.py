"""The referee's key to a hex, as the events of play give it."""

from collections.abc import Container

from hexmarch import limits
from hexmarch.atlas.features import feature_keys
from hexmarch.expedition.events.base import FeatureDetail
from hexmarch.expedition.events.secret import Moved
from hexmarch.expedition.turn import Turn


def feature_details(turn: Turn, only: Container[str] | None = None) -> tuple[FeatureDetail, ...]:
    """The features of the party's true hex, or `only` those with these keys."""
    found = turn.world.found.get(turn.truth.position) or ()
    return tuple(
        FeatureDetail(it.name, it.description, hidden=it.needs_search, found=key in found)
        for key, it in feature_keys(turn.here()[0].features).items()
        if only is None or key in only
    )


def add_the_key(turn: Turn, moved: Moved) -> None:
    """Give a step its hex's key. So that a long journey's reply fits, early steps lose theirs."""
    hex, keyed = turn.here()[0], turn.keyed_steps
    if not (length := hex.key_length):
        return
    moved.notes, moved.data, moved.feature_details = hex.notes, hex.data, feature_details(turn)
    keyed.append((moved, turn.key_length))
    turn.key_length += length
    while len(keyed) > 1 and turn.key_length - keyed[0][1] > limits.KEY_LENGTH:
        early, _ = keyed.popleft()
        early.notes, early.data, early.feature_details = None, None, ()
