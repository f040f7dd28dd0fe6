"""A roll on one of the session's tables, for the referee's eyes."""

from hexmarch.atlas.tables import Total
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid
from hexmarch.expedition.events.secret import TableRolled
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Name


class RollOnTable(Rolling):
    """Which of the session's tables to roll on."""

    table: Name
    modifier: Total = 0


def handle_roll(turn: Turn, command: RollOnTable) -> None:
    """Log the result, without shifting the dice of play. Refuses an unknown table."""
    tables, scene = turn.world.land.tables, turn.scene(night=turn.known.phase == "dawn")
    try:
        table = tables.named(command.table, "/table", scene)
    except Invalid as unknown_table:
        # The names of the other tables are the referee's.
        error = Invalid("The session has no such table.", "/table")
        error.referee_detail = unknown_table.detail
        raise error from None
    with turn.dice.apart("roll"):
        drawn = tables.roll(table, turn.dice, command.modifier, scene=scene)
    turn.record(TableRolled(drawn.table, drawn.text, drawn.secret))
