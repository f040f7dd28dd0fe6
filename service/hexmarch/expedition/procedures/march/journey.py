"""Zooming out: many days of travel toward a goal, by the same steps as any other day."""

from collections.abc import Iterator

from hexmarch.atlas.grid import distance, neighbours
from hexmarch.errors import Refusal
from hexmarch.expedition.model.orders import Marching
from hexmarch.expedition.procedures.day.morning import (
    begin_day,
    choose_pace,
    force_the_march,
    forced_march_refusal,
)
from hexmarch.expedition.procedures.day.phases import finish_day
from hexmarch.expedition.procedures.march.bearings import apply_consequence, check_course
from hexmarch.expedition.procedures.march.believed_map import BelievedAtlas
from hexmarch.expedition.procedures.march.movement import take_step
from hexmarch.expedition.procedures.march.ways import Step, StepOptions, launching_faces, step_by
from hexmarch.expedition.turn import Turn
from hexmarch.travel.fatigue import DayKind
from hexmarch.travel.navigation import Circumstances
from hexmarch.travel.offers import refuse_idle_fields
from hexmarch.travel.terrain import best_passage, ground_of
from hexmarch.travel.wayfinding import Wayfinder, no_route


class Journey:
    """A goal and the way to it. The party plans from where it believes it is.

    It is refused with `no_route` if there is no way.
    """

    def __init__(self, turn: Turn, goal: str, how: Marching) -> None:
        refuse_idle_fields(turn.rules, how)
        choose_pace(turn, how.pace)
        self.goal = goal
        self._how, self._by_boat = how, turn.conveyance().boat
        self._options = StepOptions(
            **{name: getattr(how, name) for name in Circumstances.model_fields}
        )
        self._plan(turn)
        if turn.known.position != goal:
            self._next_step(turn)

    def _plan(self, turn: Turn) -> None:
        truth = turn.truth
        way = turn.conveyance(), turn.known.position, self.goal, self._how.safest, truth.open_hex
        self._wayfinder = self._astray = Wayfinder(turn.rules, turn.atlas, *way)
        self._strayed_at = truth.strayed_at
        if truth.lost:
            self._astray = Wayfinder(turn.rules, BelievedAtlas(turn), *way)

    def march(self, turn: Turn) -> Iterator[None]:
        """Travel without end, yielding after each morning, step and night for a caller to stop."""
        turn.in_darkness = self._how.darkness
        choose_pace(turn, self._how.pace)
        if turn.known.phase == "march":
            self._take_up_the_day(turn)
            yield
        while True:
            self._go_on(turn)
            yield

    def _go_on(self, turn: Turn) -> None:
        """Play the next morning, step or night.

        A lost party that believes it is at the goal, or can go nowhere, checks its bearings daily.
        """
        known, today, how = turn.known, turn.known.today, self._how
        if today is None:
            resting = self._rests(turn)
            forces = how.forced_march and not resting and not forced_march_refusal(turn)
            begin_day(turn, forces, how.weather, resting=resting)
            if resting:
                finish_day(turn)
        elif today.phase != "march" or (known.position != self.goal and not today.remaining):
            finish_day(turn)
        elif known.position == self.goal or (step := self._next_step(turn)) is None:
            self._wait(turn)
        else:
            take_step(turn, [step.face], self._options, step, may_replan=True)

    def _take_up_the_day(self, turn: Turn) -> None:
        """Apply the orders to rest or to force the march to a day that has already started."""
        today = turn.today
        if today.forced_march or today.staying:
            return
        if not (today.travelled or today.pushed) and self._rests(turn):
            finish_day(turn)
        elif self._how.forced_march and not forced_march_refusal(turn):
            force_the_march(turn)

    def _rests(self, turn: Turn) -> bool:
        kind: DayKind = "forced_march" if self._how.forced_march else "travel"
        return self._how.rest and turn.known.rest_due(turn.rules, kind)

    def _wait(self, turn: Turn) -> None:
        was_lost = turn.truth.lost
        if not turn.truth.today.course_checked and (effect := check_course(turn, self._options)):
            apply_consequence(turn, effect, self._options.poor_visibility)
        if turn.truth.lost == was_lost:
            finish_day(turn)

    def _next_step(self, turn: Turn) -> Step | None:
        """The planned step, or the nearest open one if that is truly barred to a lost party."""
        known, truth = turn.known, turn.truth
        try:
            # Where it strays on this journey, the wrong hexes lie behind it.
            wayfinder = self._astray if truth.strayed_at == self._strayed_at else self._wayfinder
            planned = self._planned_face(turn, wayfinder, known.position)
        except Refusal as refusal:
            # It may believe that it is where no way leads on. Then it steers for the goal.
            if not (truth.lost and (truth.position == self.goal or self._leads_on(turn))):
                refusal.referee_detail = _why_no_way(turn, self.goal)
                raise
            planned = self._goalward(turn)[0]
        if step := self._open_step(turn, planned):
            return step
        for face in sorted(self._goalward(turn), key=lambda it: abs((it - planned + 3) % 6 - 3)):
            if step := self._open_step(turn, face):
                return step
        if not truth.lost:
            raise no_route(known.position, self.goal)
        return None

    def _open_step(self, turn: Turn, face: int) -> Step | None:
        step = step_by(turn, face, self._options)
        if not (step.way and step.can_be_ordered):
            return None
        # A boat that lands anywhere else can only go back.
        wanted = step.ordered == self.goal or step.target == turn.truth.open_hex
        return step if wanted or step.way.by_water or not self._by_boat else None

    def _goalward(self, turn: Turn) -> list[int]:
        """The six faces, those that seem to lead toward the goal first."""
        layout = turn.atlas.layout
        around = neighbours(layout, turn.known.position)
        return sorted(range(6), key=lambda face: distance(layout, around[face], self.goal))

    def _leads_on(self, turn: Turn) -> bool:
        try:
            self._planned_face(turn, self._wayfinder, turn.truth.position)
        except Refusal:
            return False
        return True

    def _planned_face(self, turn: Turn, wayfinder: Wayfinder, position: str) -> int:
        progress = turn.known.progress
        credit, toward = (progress.paid, progress.toward) if progress else (0, None)
        if turn.rules.points.credit == "any_hex":
            toward = None
        faces = launching_faces(turn.known.landed_from)
        end = wayfinder.next_hex(position, credit, toward, faces)
        return neighbours(turn.atlas.layout, position).index(end)


def _why_no_way(turn: Turn, goal: str) -> str:
    """Why no route reaches `goal`. For the referee alone, since it tells of the true map."""
    astray = f"It is at {turn.truth.position}, and none leads from there. "
    return (astray if turn.truth.lost else "") + _obstacle(turn, goal)


def _obstacle(turn: Turn, goal: str) -> str:
    party, ground = turn.conveyance(), ground_of(turn.rules, turn.atlas.hex(goal))
    if ground is None:
        return f"The map does not say what {goal} is."
    way = best_passage(turn.rules, ground, party, [*turn.atlas.leaving(goal)], afloat=True)
    if way.barred and goal != turn.truth.open_hex:
        return f"{goal} is {'impassable.' if ground.impassable else f'barred. {way.barred}'}"
    if party.boat:
        return "A boat goes only by water. The party may leave it behind, and walk."
    between = "What lies between may be barred to it, or not on the map."
    if party.vehicle or party.animals:
        return f"{between} There may be a way on foot, with no vehicle or animals."
    return between
