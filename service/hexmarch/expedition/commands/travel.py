"""Travelling to a goal over many days."""

from typing import Annotated, Literal

from pydantic import Field

from hexmarch.atlas.grid import HexId
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import Command
from hexmarch.expedition.events.public import JourneyEnded
from hexmarch.expedition.procedures.camp import daily_rations
from hexmarch.expedition.procedures.journey import Journey, Marching
from hexmarch.expedition.turn import Stop, Turn
from hexmarch.fields import Days, spelled

_Interruption = Literal["encounter", "discovery", "low_rations", "timer"]
Interruption = Annotated[
    _Interruption,
    spelled("stop", _Interruption, {"encounters": "encounter", "discoveries": "discovery"}),
]


class Travel(Marching, Command):
    """A journey of many days in one command."""

    goal: HexId | None = None
    """Left out, the last journey is taken up again."""
    stop_for: list[Interruption] = Field(
        default=["encounter", "discovery", "low_rations"], max_length=4
    )
    low_rations_days: Days = 1
    """Rations are low when they will not last this many more days."""
    max_days: Days = 60


def handle_travel(turn: Turn, command: Travel) -> None:
    """March until the party believes that it is at the goal, or something in `stop_for` comes up.

    Refused with `no_goal` or `no_route`.
    """
    known = turn.known
    goal = command.goal or known.goal
    if goal is None:
        raise Refusal("no_goal", "There is no journey to take up again. Give a goal.")
    first_day = known.day
    marching = Journey(turn, goal, command).march(turn)
    stop: Stop | None = None
    while known.position != goal and not stop:
        day = known.day
        try:
            next(marching)
        except Refusal as refusal:
            if refusal.code != "no_route":
                raise
            stop = "no_route"
        else:
            stop = _reason_to_stop(turn, command, known.day > day, known.day - first_day)
    turn.arrived, turn.stopped_by = known.position == goal, stop
    known.goal = None if turn.arrived else goal
    turn.announce(JourneyEnded(known.position, goal, known.day - first_day + bool(known.today)))


def _reason_to_stop(turn: Turn, command: Travel, new_day: bool, days: int) -> Stop | None:
    rations = turn.known.rations
    if new_day and rations is not None and rations < daily_rations(turn) * command.low_rations_days:
        turn.interruptions.append("low_rations")
    for stop in turn.interruptions:
        # Players cannot tell a mishap from an encounter, so travel must not either.
        if ("encounter" if stop == "mishap" else stop) in command.stop_for:
            return stop
    turn.interruptions.clear()
    return "max_days" if days >= command.max_days else None
