"""Playing one command: its handler, and what follows every command."""

from collections.abc import Callable
from typing import TypeVar

from hexmarch import limits
from hexmarch.dice.purposes import RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.expedition.commands.base import Command, PacedCommand
from hexmarch.expedition.events.records import RecordChanged
from hexmarch.expedition.model.layer_table import layers_with
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.procedures.company.reliance import publish_relied_on
from hexmarch.expedition.procedures.day.encounter_checks import make_checks
from hexmarch.expedition.procedures.day.morning import choose_pace
from hexmarch.expedition.procedures.march.bearings import renew_course
from hexmarch.expedition.turn import Turn
from hexmarch.travel.offers import refuse_idle_fields

C = TypeVar("C")
_PLAYERS_LAYERS = layers_with(players_see=True)


def play_turn(
    world: World,
    state: State,
    dice: Dice,
    handler: Callable[[Turn, C], None],
    command: C,
    by: str | None = None,
) -> Turn:
    """Carry out a command on a copy of `state`. If it fails, `world` is left as it was."""
    turn = Turn(world, state.copy(), dice)
    turn.by, joint = by, state.truth.joint
    if isinstance(command, Command):
        turn.surprise = command.surprise
        resume_play(turn)
    try:
        run_handler(turn, handler, command)
        if turn.is_own_doing:
            if turn.truth.joint is joint:
                turn.truth.joint = None
            publish_relied_on(turn)
            _hold_the_players(turn)
    except BaseException as error:
        world.rollback()
        if isinstance(error, RollNeeded):
            error.with_context(day=turn.known.day, hex=turn.truth.position)
        raise
    turn.overwritten = world.commit()
    turn.known.off_course = turn.truth.lost if turn.open_play else None
    # The players' log moves when their view does, so their ETag and stream can follow the log.
    if not turn.player_events and (
        turn.known != state.known or not _PLAYERS_LAYERS.isdisjoint(turn.overwritten)
    ):
        may_order = turn.known.players_may_order
        turn.show(RecordChanged(None if may_order == state.known.players_may_order else may_order))
    return turn


def run_handler(turn: Turn, handler: Callable[[Turn, C], None], command: C) -> None:
    """Call `handler`, and then make any checks that have fallen due in the time that it spent."""
    if isinstance(command, Command):
        refuse_idle_fields(turn.rules, command)
    if isinstance(command, PacedCommand) and command.pace:
        choose_pace(turn, command.pace)
    handler(turn, command)
    if turn.time_passed:
        make_checks(turn)
        renew_course(turn)
        turn.stopped_by = turn.stopped_by or turn.pause
    if "death" in turn.interruptions:
        turn.stopped_by = "death"


def resume_play(turn: Turn) -> None:
    """Let the players give orders again."""
    turn.known.waiting, turn.truth.orders_given = False, 0


def _hold_the_players(turn: Turn) -> None:
    if turn.known.players_may_order:
        turn.truth.orders_given += turn.by_players
        if turn.pause or turn.truth.orders_given >= limits.PLAYER_ORDERS:
            turn.known.waiting = True
