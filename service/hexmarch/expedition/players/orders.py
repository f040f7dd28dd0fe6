"""The players' own orders, each of which is played as the referee's command of that name."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from hexmarch import limits
from hexmarch.atlas.grid import COMPASS, Direction, HexId
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.commands.base import Command, PacedCommand
from hexmarch.expedition.commands.forage import Forage, handle_forage
from hexmarch.expedition.commands.look import Look, handle_look
from hexmarch.expedition.commands.move import Move, handle_move, require_one_course
from hexmarch.expedition.commands.rest import EndDay, handle_end_day
from hexmarch.expedition.commands.search import handle_search
from hexmarch.expedition.commands.start_day import handle_forced_march
from hexmarch.expedition.commands.travel import Travel, handle_travel
from hexmarch.expedition.events.company import RulingAwaited, RulingNeeded
from hexmarch.expedition.model.left_behind import Burden
from hexmarch.expedition.model.state import Knowledge
from hexmarch.expedition.playing import run_handler
from hexmarch.expedition.procedures.march.notes import write_note
from hexmarch.expedition.procedures.march.ways import TerrainNeeded
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Id, Input, Name, Text, Whole
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.foraging import Activity

_OWN_FIELDS = "/camp", "/direction", "/take_up", "/pace", "/forced_march", "/guided_by", "/activity"


class PlayerOrder(Input):
    """One of the players' orders."""


class PacedOrder(PlayerOrder):
    """An order that takes the party's time, at a pace."""

    pace: Id | None = None
    """One of the ruleset's `paces`, which holds for the rest of the day."""


class PlayerMove(PacedOrder):
    """One of `direction`, `to` and `path`. A path stops where the way turns out to be barred."""

    direction: Direction | None = None
    to: HexId | None = None
    path: list[HexId] | None = Field(default=None, min_length=1, max_length=limits.PATH_HEXES)
    route: Literal["wild"] | None = None
    """Send `wild` to keep off a road or track."""
    guided_by: Literal["own_map"] | None = None
    leave_behind: list[Burden] = Field(default=[], max_length=3)
    take_up: list[Id] = Field(default=[], max_length=10)

    @model_validator(mode="after")
    def _one_course(self) -> Self:
        require_one_course(self.direction, self.to, self.path)
        return self


class PlayerForage(PacedOrder):
    """A try for food."""

    activity: Activity = "forage"
    all_day: Flag = False


class PlayerCamp(Input):
    """Who does what tonight. Whether there is fuel is as in the standing orders."""

    firewood: list[Name] = Field(default=[], max_length=limits.PARTY_MEMBERS)
    cook: Name | None = None
    entertainer: Name | None = None
    watches: list[Name] = Field(default=[], max_length=limits.WATCHES)


class PlayerEndDay(PlayerOrder):
    """The end of the day."""

    camp: PlayerCamp | None = None
    """Camp orders for this night, in place of the standing ones."""


class PlayerTravel(PlayerOrder):
    """A journey over hexes that are on the players' own map."""

    goal: HexId | None = None
    """The hex to reach. If left out, it is the goal of the journey that has paused."""
    forced_march: Flag = False
    pace: Id | None = None
    rest: Flag = True
    safest: Flag = False
    guided_by: Literal["own_map"] | None = None
    max_days: Annotated[int, Whole(1, limits.PLAYER_DAYS)] = limits.PLAYER_DAYS


class PlayerNote(PlayerOrder):
    """A note on the players' map."""

    hex: HexId
    note: Annotated[Text, StringConstraints(max_length=limits.PLAYER_NOTE_LENGTH)]
    """The text, which replaces the sender's own note at that hex. Empty text removes it."""


def require_orders_allowed(known: Knowledge) -> None:
    """Refuse with `forbidden` unless the referee lets the players give orders."""
    if not known.players_may_order:
        raise Refusal("forbidden", "The referee has not let the players give orders.")


def _waiting(why: str) -> Refusal:
    return Refusal("waiting_for_referee", f"{why} The party waits for the referee.")


class NeedsRuling(Refusal):
    """Raised for an order that only the referee can play. `handle_hold` tells the referee."""

    def __init__(self, why: str, order: str, cause: Refusal) -> None:
        super().__init__("waiting_for_referee", _waiting(why).detail)
        hex = cause.hex if isinstance(cause, TerrainNeeded) else None
        self.event = RulingNeeded(order, cause.referee_detail or cause.detail, hex)


def handle_hold(turn: Turn, event: RulingNeeded) -> None:
    """Hold the players' orders. Only the referee is told why."""
    if turn.known.waiting:
        raise _waiting("Play is held.")
    turn.by_players = turn.known.waiting = True
    turn.record(event)
    turn.show(RulingAwaited(event.order))


def _play(turn: Turn, handler: Callable[[Turn, Any], None], command: Command, what: str) -> None:
    require_orders_allowed(turn.known)
    if turn.known.waiting:
        raise _waiting("Play is held.")
    turn.by_players = True
    try:
        run_handler(turn, handler, command)
    except Refusal as refusal:
        if refusal.code == "terrain_needed":
            why = "Only the referee can say what lies that way."
            raise NeedsRuling(why, what, refusal) from None
        if isinstance(refusal, Invalid) and not refusal.faults[0][0].startswith(_OWN_FIELDS):
            # The fault is in the referee's tables or rules.
            raise NeedsRuling("That needs a ruling.", what, refusal) from None
        raise


def handle_player_move(turn: Turn, order: PlayerMove) -> None:
    way, goal = order.direction, order.path[-1] if order.path else order.to
    where = COMPASS[way] if way else f"to {goal}"
    _play(turn, handle_move, Move.model_construct(**dict(order)), f"move {where}")


def handle_player_search(turn: Turn, order: PacedOrder) -> None:
    _play(turn, handle_search, PacedCommand(pace=order.pace), "search")


def handle_player_look(turn: Turn, order: PacedOrder) -> None:
    _play(turn, handle_look, Look(pace=order.pace), "climb for a view")


def handle_player_forage(turn: Turn, order: PlayerForage) -> None:
    _play(turn, handle_forage, Forage(**dict(order)), order.activity)


def handle_player_forced_march(turn: Turn, order: PacedOrder) -> None:
    _play(turn, handle_forced_march, PacedCommand(pace=order.pace), "force the march")


def handle_player_end_day(turn: Turn, order: PlayerEndDay) -> None:
    standing = turn.known.party.camp or CampOrders()
    command = EndDay(camp=standing.model_copy(update=dict(order.camp))) if order.camp else EndDay()
    _play(turn, handle_end_day, command, "end the day")


def handle_player_travel(turn: Turn, order: PlayerTravel) -> None:
    given = dict(order)
    if order.goal in (None, turn.known.goal):
        # A paused journey keeps its orders, but for any that the players give.
        given = {name: given[name] for name in order.model_fields_set - {"goal"}}
    command = Travel(**given)
    _play(turn, handle_travel, command, "travel")


def handle_player_note(turn: Turn, order: PlayerNote) -> None:
    """Write a note. This is allowed while play is held, up to the limit on orders."""
    require_orders_allowed(turn.known)
    if turn.truth.orders_given >= limits.PLAYER_ORDERS:
        raise _waiting("Play is held.")
    turn.by_players = True
    write_note(turn, order.hex, order.note)
