"""Zooming out: many days of travel toward a goal, by the same steps as any other day."""

from collections.abc import Iterator

from hexmarch.atlas.grid import neighbours
from hexmarch.expedition.procedures.bearings import check_course
from hexmarch.expedition.procedures.day import finish_day
from hexmarch.expedition.procedures.encounter_checks import roll_encounter
from hexmarch.expedition.procedures.morning import begin_day, force_the_march, forced_march_refusal
from hexmarch.expedition.procedures.movement import Outcome, take_step
from hexmarch.expedition.procedures.ways import StepOptions
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag
from hexmarch.rules.hardship import Weather
from hexmarch.travel.fatigue import DayKind
from hexmarch.travel.navigation import Conditions
from hexmarch.travel.wayfinding import Wayfinder


class Marching(Conditions):
    """How a journey of many days is made."""

    forced_march: Flag = False
    """On every day of travel."""
    rest: Flag = True
    """Take rest days when they fall due."""
    safest: Flag = False
    """Take the way with least risk of encounters and of getting lost, not the cheapest."""
    weather: Weather | None = None
    """For every day; left out, it is rolled each morning. `{}` is fair weather."""


class Journey:
    """A goal and the way to it. The party plans from where it believes it is."""

    def __init__(self, turn: Turn, goal: str, how: Marching) -> None:
        self.goal = goal
        self._how = how
        self._options = StepOptions(
            **{name: getattr(how, name) for name in Conditions.model_fields}
        )
        start = turn.known.position
        self._wayfinder = Wayfinder(
            turn.rules, turn.atlas, turn.conveyance(), start, goal, how.safest
        )
        if start != goal:
            self._next_face(turn)

    def march(self, turn: Turn) -> Iterator[None]:
        """Go on for ever, yielding after each morning, step and night for the caller to stop.

        A party that believes it is at the goal waits there, and checks its bearings each day.
        """
        known, how = turn.known, self._how
        if known.today:
            self._take_up_the_day(turn)
            yield
        while True:
            if known.today is None:
                resting = self._rest_due(turn)
                begin_day(turn, how.forced_march and not resting, how.weather, resting=resting)
                if resting:
                    finish_day(turn)
            elif known.position == self.goal:
                self._wait(turn)
            elif not known.today.remaining or self._step(turn) == "blocked":
                finish_day(turn)
            yield

    def _take_up_the_day(self, turn: Turn) -> None:
        """A day that had started before the journey goes as any other, as far as it still can."""
        today = turn.today
        if today.forced_march or today.staying:
            return
        if not (today.travelled or today.pushed) and self._rest_due(turn):
            finish_day(turn)
        elif self._how.forced_march and not forced_march_refusal(turn):
            force_the_march(turn)

    def _rest_due(self, turn: Turn) -> bool:
        kind: DayKind = "forced_march" if self._how.forced_march else "travel"
        return self._how.rest and turn.known.fatigue.rest_due(turn.rules, kind)

    def _wait(self, turn: Turn) -> None:
        consequence = None if turn.truth.course_checked else check_course(turn, self._options)
        if consequence and consequence.kind == "encounter":
            roll_encounter(turn, "lost", poor_visibility=self._options.poor_visibility)
        if turn.known.position == self.goal:
            finish_day(turn)

    def _step(self, turn: Turn) -> Outcome:
        return take_step(turn, [self._next_face(turn)], self._options, may_replan=True)

    def _next_face(self, turn: Turn) -> int:
        position, progress = turn.known.position, turn.known.progress
        credit, toward = (progress.paid, progress.toward) if progress else (0, None)
        if turn.rules.points.credit == "any_hex":
            toward = None
        end = self._wayfinder.next_hex(position, credit, toward)
        return neighbours(turn.atlas.layout, position).index(end)
