"""A roll on one of the session's tables, for the referee's eyes."""

from hexmarch.atlas.tables import Total
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid
from hexmarch.expedition.events.secret import TableRolled
from hexmarch.expedition.procedures.effects import apply_effects
from hexmarch.expedition.procedures.meetings import store_roll
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Name


class RollOnTable(Rolling):
    """Which of the session's tables to roll on."""

    table: Name
    modifier: Total = 0


def handle_roll(turn: Turn, command: RollOnTable) -> None:
    """Log the result and apply its effects, on dice of its own. Refuses an unknown table."""
    tables, scene = turn.world.land.tables, turn.scene(night=turn.known.phase == "dawn")
    try:
        table = tables.named(command.table, "/table", scene)
    except Invalid as error:
        # The names of the other tables are the referee's.
        detail = "The session has no such table."
        raise Invalid(detail, "/table", referee_detail=error.detail) from None
    with turn.dice.separate_stream("roll"):
        drawn = tables.roll(table, turn.dice, command.modifier, scene=scene)
        number = store_roll(turn, drawn.text)
        turn.record(TableRolled(drawn.table, drawn.text, drawn.secret, number))
        apply_effects(turn, drawn.effects)
