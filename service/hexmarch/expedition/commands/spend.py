"""Time spent on something other than travel."""

from typing import Annotated

from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.march import Spent
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.day.time import spend
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Text, Whole
from hexmarch.travel import words


class Spend(Command):
    """Travel points for anything else that takes the party's time."""

    travel_points: Annotated[int, Whole(1, 1000)]
    reason: Text = ""
    """What the time is spent on. It is logged for the referee only."""


def handle_spend(turn: Turn, command: Spend) -> None:
    """Pay the points. Refused with `no_points_left`."""
    if not open_the_march(turn):
        return
    if command.travel_points > (left := turn.today.remaining):
        raise Refusal("no_points_left", f"The party has only {words.points(left)} left today.")
    spend(turn, command.travel_points)
    turn.record(Spent(command.travel_points, turn.today.remaining, command.reason))
    turn.show(Spent(command.travel_points, turn.today.remaining))
