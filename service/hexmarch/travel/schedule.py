"""Encounter checks that are rolled for a whole journey beforehand."""

from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.rolls import Dice, Rolling
from hexmarch.errors import Invalid
from hexmarch.fields import Days, Id
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground


class RollSchedule(Rolling):
    """A journey whose encounter checks are all rolled now, one a day."""

    days: Days | None = None
    terrain: Id | None = None
    """The terrain on every day. In a session, by default that of the party's hex."""
    terrains: Annotated[list[Id], Field(min_length=1, max_length=limits.DAYS)] | None = None
    """One terrain for each day, in place of `days` and `terrain`."""

    def grounds(self, rules: Ruleset, here: Ground | None = None) -> list[Ground]:
        rules.require_part(rules.encounters, "check for encounters", "/ruleset")
        if self.terrains and not (self.days or self.terrain):
            return [
                rules.ground(name, f"/terrains/{day}") for day, name in enumerate(self.terrains)
            ]
        ground = rules.ground(self.terrain) if self.terrain else here
        if self.terrains or not (self.days and ground):
            raise Invalid("Give days and terrain, or else terrains.")
        return [ground] * self.days


def on_schedule(ground: Ground, dice: Dice) -> bool:
    """Whether a pre-rolled day has an encounter: one check, always at the terrain's chance."""
    return ground.encounter is not None and dice.check("encounter", ground.encounter)
