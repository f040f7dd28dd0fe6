"""What the party may do next, at what cost, and why not."""

from dataclasses import dataclass

from hexmarch.atlas.grid import DIRECTIONS, Direction, neighbours
from hexmarch.dice.rolls import CalmDice
from hexmarch.errors import Refusal
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.morning import forced_march_refusal
from hexmarch.expedition.procedures.movement import credit_toward
from hexmarch.expedition.procedures.points import require_points, search_owed, slowed_cost
from hexmarch.expedition.procedures.ways import (
    StepOptions,
    heading,
    judge,
    obstacle,
    way_into,
)
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Output
from hexmarch.rules.terrain import Way

_AS_USUAL = StepOptions()


@dataclass(slots=True)
class MoveOption(Output):
    """One direction, as it would go if no new lost check failed."""

    direction: Direction
    to: str
    """The hex to order, reckoned from the believed position."""
    true_hex: str
    """Where the party would really come."""
    allowed: bool
    code: str | None
    """The refusal that the move would get, or `blocked`."""
    reason: str | None
    terrain: str | None
    route: Way | None
    cost: int | None
    owed: int | None
    """The cost less any credit in hand."""
    must_lead: bool


@dataclass(slots=True)
class Options(Output):
    """The party's next moves. For the referee only: they show where a lost party really is."""

    moves: list[MoveOption]
    search_cost: int
    """Less anything already paid."""
    can_search: bool
    can_start_day: bool
    can_force_march: bool
    can_forage: bool
    rest_due: bool


def list_options(world: World, state: State) -> Options:
    """What the commands would allow now. Nothing is rolled or changed."""
    turn = Turn(world, state.copy(), CalmDice())
    known, today = turn.known, turn.known.today
    return Options(
        moves=[_move_option(turn, face) for face in range(6)],
        search_cost=search_owed(turn),
        can_search=not today or today.remaining > 0,
        can_start_day=not today,
        can_force_march=forced_march_refusal(turn) is None,
        can_forage=not today or not today.foraged,
        rest_due=known.fatigue.rest_due(turn.rules, "travel"),
    )


def _move_option(turn: Turn, face: int) -> MoveOption:
    layout, position = turn.atlas.layout, turn.truth.position
    ordered = neighbours(layout, turn.known.position)[face]
    planned = way_into(turn, position, neighbours(layout, position)[face], _AS_USUAL)
    _, target, way = heading(turn, face, planned, _AS_USUAL)
    code = reason = None
    try:
        judge(turn, [face], _AS_USUAL)
        require_points(turn)
        if reason := obstacle(way):
            code = "blocked"
    except Refusal as refusal:
        code, reason = refusal.code, refusal.detail
    cost = slowed_cost(turn, way.cost) if way else None
    return MoveOption(
        direction=DIRECTIONS[layout][face],
        to=ordered,
        true_hex=target,
        allowed=code is None,
        code=code,
        reason=reason,
        terrain=way.ground.terrain if way else None,
        route=way.way if way else None,
        cost=cost,
        owed=cost and max(cost - credit_toward(turn, ordered), 0),
        must_lead=way is not None and way.must_lead,
    )
