"""Moving by a direction, to a neighbour or along a path."""

from functools import reduce
from typing import Self

from pydantic import Field, model_validator

from hexmarch import limits
from hexmarch.atlas.grid import Direction, HexId, face_of, face_toward, neighbours
from hexmarch.errors import Refusal
from hexmarch.expedition.commands.base import PacedCommand
from hexmarch.expedition.events.secret import OrderHeld
from hexmarch.expedition.model.left_behind import Burden
from hexmarch.expedition.procedures.day.phases import open_the_march
from hexmarch.expedition.procedures.march.movement import take_step
from hexmarch.expedition.procedures.march.ways import StepOptions, judge
from hexmarch.expedition.procedures.party.changes import exchange_burdens
from hexmarch.expedition.turn import Stop, Turn
from hexmarch.fields import Id


class Move(StepOptions, PacedCommand):
    """One of `direction`, `to` and `path`, reckoned from where the party believes it is."""

    direction: Direction | None = None
    to: HexId | None = None
    path: list[HexId] | None = Field(default=None, min_length=1, max_length=limits.PATH_HEXES)
    leave_behind: list[Burden] = Field(default_factory=list, max_length=3)
    """Animals or a vehicle to leave in the hex that the party sets out from."""
    take_up: list[Id] = Field(default_factory=list, max_length=10)
    """Things to collect in the starting hex: `mounts`, `pack_animals`, `vehicle`, or its kind."""

    @model_validator(mode="after")
    def _one_course(self) -> Self:
        require_one_course(self.direction, self.to, self.path)
        return self


def require_one_course(*courses: object) -> None:
    if courses.count(None) != len(courses) - 1:
        raise ValueError("Give exactly one of direction, to and path.")


def handle_move(turn: Turn, command: Move) -> None:
    """Take steps until the course is run or something stops the party.

    Refused with `not_adjacent`, `not_here` or `no_points_left`, and for the reasons of `judge`.
    """
    if command.terrain:
        turn.rules.ground(command.terrain)
    course, goal, layout = _course(turn, command), turn.known.position, turn.atlas.layout
    if command.leave_behind or command.take_up:
        exchange_burdens(turn, command.leave_behind, command.take_up)
    # To judge the players' whole path would tell them of hexes that they have not seen.
    ahead = 1 if turn.by_players else len(course)
    first = judge(turn, course[:ahead], command)
    turn.arrived, turn.in_darkness = False, command.darkness
    if turn.by_players:
        turn.players_goal = reduce(lambda at, face: neighbours(layout, at)[face], course, goal)
    if not open_the_march(turn):
        return

    stop: Stop | None = None
    spent = turn.today.spent
    for taken, face in enumerate(course):
        goal = neighbours(layout, goal)[face]
        outcome = take_step(turn, course[taken : taken + ahead], command, None if taken else first)
        if outcome == "encounter" and not (taken or turn.today.spent > spent):
            turn.record(OrderHeld())
        stop = turn.pause or (None if outcome == "entered" else outcome)
        # The rest of a path was reckoned from a place that has turned out to be wrong.
        if "bearings_regained" in turn.interruptions and (
            course[taken + 1 :] or goal != turn.known.position
        ):
            stop = stop or "bearings_regained"
        turn.arrived = (
            outcome == "entered" and taken + 1 == len(course) and goal == turn.known.position
        )
        if stop:
            break
    turn.stopped_by = stop


def _course(turn: Turn, command: Move) -> list[int]:
    """The faces to leave by, reckoned from where the party believes it is."""
    layout, start = turn.atlas.layout, turn.known.position
    if command.direction:
        return [face_of(layout, command.direction)]
    path = command.path or [command.to or start]
    course = []
    # A planned route begins with the hex that the party is in.
    for end in path[1:] if len(path) > 1 and path[0] == start else path:
        if (face := face_toward(layout, start, end)) is None:
            raise Refusal("not_adjacent", f"{end} is not next to {start}.")
        course.append(face)
        start = end
    return course
