"""The referee's word that a party shares its map."""

from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Refusal
from hexmarch.expedition.events.company import MapShared
from hexmarch.expedition.procedures.company.common_map import share_maps
from hexmarch.expedition.turn import Turn


def handle_share(turn: Turn, _: Rolling) -> None:
    """Add to the common map and take a copy, wherever the party is. Refused with `cannot_share`."""
    if turn.truth.lost:
        why = "The party is lost, and its players would see the gap in what it had shared."
        raise Refusal("cannot_share", "The maps cannot be shared just now.", why)
    turn.announce(MapShared(share_maps(turn)))
