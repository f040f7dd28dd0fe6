"""Time spent on something other than travel."""

from typing import Annotated

from hexmarch import limits
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.events.march import Spent
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import require_leisure, spend
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Text, Whole


class Spend(PacedCommand):
    """Travel points for anything else that takes the party's time."""

    travel_points: Annotated[int, Whole(1, limits.COST)]
    reason: Text = ""
    """What the time is spent on. It is logged for the referee only."""


def handle_spend(turn: Turn, command: Spend) -> None:
    """Pay the points. Refused with `no_points_left` or `only_travel`."""
    if not open_the_march(turn):
        return
    require_leisure(turn, command.travel_points)
    spend(turn, command.travel_points)
    turn.record(Spent(command.travel_points, turn.today.remaining, command.reason))
    turn.show(Spent(command.travel_points, turn.today.remaining))
