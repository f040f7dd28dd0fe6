"""What a rehearsed journey takes from the party's rations."""

from hexmarch.expedition.procedures.party.provisions import rations_for_the_night
from hexmarch.expedition.turn import Turn

_PLENTY = 10**12


class Larder:
    """Counts the rations used by watching the stock, so it sees what any rule eats or spoils."""

    def __init__(self, turn: Turn) -> None:
        """A party that does not track rations is given plenty, so that their use can be counted."""
        if turn.known.rations is None:
            turn.known.rations = _PLENTY
        self._turn = turn
        self.held = self.left
        """The rations at the start; negative if a supper before the journey was short."""

    @property
    def left(self) -> int:
        """The rations left now; negative once the food has run short."""
        return (self._turn.known.rations or 0) - self._turn.rations_lacking

    def needed_on_arrival(self) -> int:
        """The rations that the journey has needed, with a meal for the night that is coming."""
        turn = self._turn
        return self.held - self.left + rations_for_the_night(turn, not turn.in_settlement)
