"""What the party may do next, at what cost, and why not."""

from dataclasses import dataclass

from hexmarch.atlas.grid import DIRECTIONS, Direction
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.model.party_view import MemberFigures, member_figures
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.day.morning import choose_pace, forced_march_refusal
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.procedures.day.time import (
    must_only_travel,
    require_points,
    step_owed,
    still_owed,
    task_owed,
)
from hexmarch.expedition.procedures.march.bearings import regain_bearings
from hexmarch.expedition.procedures.march.veering import real_step
from hexmarch.expedition.procedures.march.ways import Step, StepOptions, judge, step_by
from hexmarch.expedition.procedures.party.leaving import within_reach
from hexmarch.expedition.turn import Turn, rehearsal
from hexmarch.fields import Output
from hexmarch.rules.terrain import Way
from hexmarch.travel.offers import Offers, offers_of

_AS_USUAL = StepOptions()


@dataclass(slots=True)
class MoveOption(Output):
    """A move in one direction, as it would go if no new lost check failed."""

    direction: Direction
    to: str
    """The hex to order, reckoned from the believed position."""
    true_hex: str
    """The hex that the party would really enter."""
    allowed: bool
    code: str | None
    """The code of the refusal that the move would get, if it is not allowed."""
    reason: str | None
    terrain: str | None
    route: Way | None
    cost: int | None
    owed: int | None
    """The cost less any credit in hand."""
    must_lead: bool
    pace: str | None
    """In rules that have paces: the one that the party would really keep."""


@dataclass(slots=True)
class Options(Output):
    """The party's next moves. For the referee only: they show where a lost party really is."""

    moves: list[MoveOption]
    search_cost: int
    """The travel points that a search of this hex would cost, less any already paid."""
    look_cost: int
    """The same for a climb for a view."""
    look_in_vain: bool
    """Today's weather, or the dark, would leave nothing to see."""
    can_search: bool
    """The party can search, or climb for a view."""
    can_start_day: bool
    can_force_march: bool
    can_forage: bool
    rest_due: bool
    finishes_night_first: bool
    """An encounter has paused the night. An order will finish it, and be played tomorrow."""
    rest_ends_today: bool
    """Today can no longer be a day of rest, so `rest` would end it first."""
    can_take_up: list[str]
    """What the party has left in this hex, by the names that `take_up` takes."""
    points_a_day: int
    """A day's travel points at the party's present pace, before weather or a forced march."""
    members: list[MemberFigures]
    """Each member's true figures, in the party's order."""
    offers: Offers


def list_options(world: World, state: State, pace: str | None = None) -> Options:
    """What commands would allow now, or tomorrow if in camp. Nothing is rolled or changed."""
    with rehearsal(world, state, CalmDice()) as turn:
        finish_night(turn)
        choose_pace(turn, pace)
        return _options(turn, state)


def _options(turn: Turn, state: State) -> Options:
    known, today = turn.known, turn.known.today
    food, is_free = turn.rules.foraging, not must_only_travel(turn)
    may_forage = not today or (today.remaining >= food.cost if food.cost else not today.foraged)
    options = Options(
        moves=[],
        search_cost=task_owed(turn, "search"),
        look_cost=task_owed(turn, "look"),
        look_in_vain=known.in_poor_visibility or known.after_dark,
        can_search=is_free and (not today or today.remaining > 0),
        can_start_day=not today,
        can_force_march=forced_march_refusal(turn) is None,
        can_forage=is_free and bool(food.activities) and may_forage,
        rest_due=known.rest_due(turn.rules, "travel"),
        finishes_night_first=state.known.in_camp,
        rest_ends_today=bool(state.known.today and not state.known.today.is_rest),
        can_take_up=[left.name for left in within_reach(turn)],
        points_a_day=known.normal_points(turn.rules),
        members=member_figures(turn.rules, state.known),
        offers=offers_of(turn.rules),
    )
    judged = [_judged(turn, face) for face in range(6)]
    if turn.truth.lost and not turn.truth.today.course_checked:
        # An order is judged first. Then comes the day's check, and a pass ends the straying.
        regain_bearings(turn)
    options.moves = [_move_option(turn, step, refusal) for step, refusal in judged]
    return options


def _judged(turn: Turn, face: int) -> tuple[Step, Refusal | None]:
    try:
        step = judge(turn, [face], _AS_USUAL)
        require_points(turn)
    except Refusal as refusal:
        return step_by(turn, face, _AS_USUAL), refusal
    return step, None


def _move_option(turn: Turn, ordered: Step, refusal: Refusal | None) -> MoveOption:
    step = step_by(turn, ordered.face, _AS_USUAL)
    step = real_step(turn, step, (), _AS_USUAL)[0] if step.is_open else ordered
    way = step.way
    return MoveOption(
        direction=DIRECTIONS[turn.atlas.layout][step.face],
        to=ordered.ordered,
        true_hex=step.target,
        allowed=refusal is None,
        code=refusal.code if refusal else None,
        reason=refusal.detail if refusal else None,
        terrain=way.ground.terrain if way else None,
        route=("wild" if step.false_trail else way.way) if way else None,
        cost=still_owed(turn, way.cost) if way else None,
        owed=step_owed(turn, step.ordered, way.cost) if way else None,
        must_lead=way is not None and way.must_lead,
        pace=way.pace if way else None,
    )
