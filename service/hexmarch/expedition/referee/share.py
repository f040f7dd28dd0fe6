"""The referee's word that a party shares its map."""

from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.events.company import MapShared, SharingHeld
from hexmarch.expedition.procedures.company.common_map import share_maps
from hexmarch.expedition.turn import Turn


def handle_share(turn: Turn, _: Rolling) -> None:
    """Add to the common map and take a copy, wherever the party is."""
    turn.announce(MapShared(share_maps(turn)))
    if turn.truth.lost:
        turn.record(SharingHeld())
