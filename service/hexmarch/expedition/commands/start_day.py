"""Starting the day, and setting its pace."""

from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.procedures.day.morning import begin_day, force_the_march
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id
from hexmarch.rules.weather import Weather
from hexmarch.travel import mounts


class StartDay(Command):
    """How the day begins."""

    forced_march: Flag = False
    pace: Id | None = None
    """`hurried` or `breakneck` pushes the mounts."""
    weather: Weather | None = None
    """The day's weather. If left out, it is rolled; `{}` is fair weather."""


def handle_start_day(turn: Turn, command: StartDay) -> None:
    """Play the morning as stated. Refused with `day_already_started` or `cannot_push`."""
    if not finish_night(turn):
        return
    if turn.known.today:
        raise Refusal("day_already_started", f"Day {turn.known.day} has already started.")
    pace = command.pace if mounts.is_pushed(command.pace) else None
    begin_day(turn, command.forced_march, command.weather, pace)
    turn.stopped_by = turn.pause


def handle_forced_march(turn: Turn, _: Command) -> None:
    """Make today a forced march. Refused for the reasons of `forced_march_refusal`."""
    if finish_night(turn):
        begin_day(turn)
        force_the_march(turn)
        turn.stopped_by = turn.pause
