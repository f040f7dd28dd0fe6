"""The referee's word to share maps, and to let the players go on."""

from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.events.company import MapShared, Resumed, SharingHeld
from hexmarch.expedition.playing import resume_play
from hexmarch.expedition.procedures.common_map import share_maps
from hexmarch.expedition.turn import Turn


def handle_share(turn: Turn, _: Rolling) -> None:
    """Add to the common map and take a copy, wherever the party is."""
    turn.announce(MapShared(share_maps(turn)))
    if turn.truth.lost:
        turn.record(SharingHeld())


def handle_resume(turn: Turn, _: Rolling) -> None:
    """Let the players give orders again."""
    resume_play(turn)
    turn.announce(Resumed())
