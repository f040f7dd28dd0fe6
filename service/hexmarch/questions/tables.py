"""A roll on a referee's table."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from hexmarch.atlas.rolling import TableSet
from hexmarch.atlas.tables import Tables, Total
from hexmarch.fields import Name
from hexmarch.questions.base import RolledResolution, Seeded, describe_roll, dice_for


class TableQuestion(Seeded):
    """Tables, and the one to roll on."""

    tables: Annotated[Tables, Field(min_length=1)]
    name: Name | None = None
    """The name of the table to roll on. By default the first table is used."""
    modifier: Total = 0
    """Added to the roll. A total past either end of the table counts as that end."""


@dataclass(slots=True)
class TableResult(RolledResolution):
    """What came up."""

    text: str
    table: str
    secret: str | None
    """The rows' notes for the referee, which the summary leaves out."""


def table_result(ask: TableQuestion) -> TableResult:
    """Roll on a table. Refuses an unknown one, or a result that is past the limits."""
    tables, dice = TableSet(ask.tables), dice_for(ask)
    tables.check(None)
    table = tables.named(ask.name, "/name") if ask.name else ask.tables[0]
    drawn = tables.roll(table, dice, ask.modifier)
    steps = [f"{describe_roll(roll)}." for roll in dice.rolls]
    summary = f"{drawn.table}: {drawn.text}"
    result = TableResult(drawn.text, drawn.table, drawn.secret, summary=summary, explanation=steps)
    return result.rolled_with(dice)
