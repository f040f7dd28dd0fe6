"""Ending the day, and resting for whole ones."""

from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.commands.forage import Forage, handle_forage
from hexmarch.expedition.procedures.day import finish_day
from hexmarch.expedition.procedures.morning import begin_day
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Days
from hexmarch.rules.hardship import Weather
from hexmarch.travel.foraging import Activity


class Rest(Command):
    """Whole days without travel."""

    days: Days = 1
    weather: Weather | None = None
    """For every day; left out, it is rolled each morning."""
    forage: Activity | None = None
    """How the party looks for food each day, if it does."""


def handle_end_day(turn: Turn, _: Command) -> None:
    """Play what is left of today."""
    finish_day(turn)


def handle_rest(turn: Turn, command: Rest) -> None:
    """Rest for `days`. A day of travel that has begun is ended first, and does not count."""
    if turn.known.today and turn.known.today.travelled:
        finish_day(turn)
    for _ in range(command.days):
        today = begin_day(turn, weather=command.weather, resting=True)
        if command.forage and not today.foraged:
            handle_forage(turn, Forage(activity=command.forage, all_day=True))
        finish_day(turn)
