"""Starting the day, and setting its pace."""

from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command, PacedCommand
from hexmarch.expedition.procedures.day.morning import (
    begin_day,
    choose_pace,
    force_the_march,
    forced_march_refusal,
)
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id
from hexmarch.rules.weather import Weather
from hexmarch.travel import mounts


class StartDay(Command):
    """How the day begins."""

    forced_march: Flag = False
    pace: Id | None = None
    """One of the ruleset's `paces`; or `hurried` or `breakneck`, which pushes the mounts."""
    weather: Weather | None = None
    """The day's weather. If left out, it is rolled; `{}` is fair weather."""


def handle_start_day(turn: Turn, command: StartDay) -> None:
    """Play the morning. Refused with `day_already_started`, `cannot_push` or `too_tired`."""
    pushed = command.pace if mounts.is_pushed(turn.rules, command.pace) else None
    choose_pace(turn, None if pushed else command.pace)
    if not finish_night(turn):
        return
    if turn.known.today:
        raise Refusal("day_already_started", f"Day {turn.known.day} has already started.")
    if command.forced_march and (refusal := forced_march_refusal(turn)):
        raise refusal
    begin_day(turn, command.forced_march, command.weather, pushed)
    turn.stopped_by = turn.pause


def handle_forced_march(turn: Turn, _: PacedCommand) -> None:
    """Make today a forced march. Refused for the reasons of `forced_march_refusal`."""
    if finish_night(turn):
        begin_day(turn)
        force_the_march(turn)
        turn.stopped_by = turn.pause
