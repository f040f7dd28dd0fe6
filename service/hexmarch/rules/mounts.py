"""What a ruleset says of mounts, and of pushing them."""

from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.dice.checks import Chance
from hexmarch.dice.notation import RuleDice
from hexmarch.fields import Flag, Id, Input, Name, Text, Whole
from hexmarch.rules.effects import Effects
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.points import Speed
from hexmarch.rules.terrain import Cost, Pips

HitPoints = Annotated[int, Whole(1, 1000)]
SaveTarget = Annotated[int, Whole(1, 30)]


class Breed(Input):
    """A kind of mount."""

    speed: Speed | None = None
    """Null is `points.mounted_speed`."""
    hp: HitPoints = 13
    save_target: SaveTarget = 11
    paces: dict[Id, Cost] = Field(default={}, max_length=20)
    """Travel points at each pushed pace."""
    miles_a_day: dict[Id, Pips] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """Miles a day by terrain class. For reference only: no rule reads it."""


class PushedPace(Input):
    """What a pace costs the mounts."""

    first_day: Pips
    later_days: Pips
    damage: RuleDice
    natural_one_kills: Flag


class LeadingMishap(Input):
    """What befalls animals led where they should not go."""

    text: Text
    points_lost: Pips = 0
    mount_damage: RuleDice | None = None
    check_again: Flag = False

    @property
    def effects(self) -> Effects:
        return Effects(travel_points=-self.points_lost, mount_damage=self.mount_damage)


class PushingRules(Input):
    """Driving mounts past their limits."""

    allowed: Flag = False
    paces: dict[Id, PushedPace] = Field(default={}, max_length=20)
    needs_rest: Flag = True
    """Only a rest day clears the mounts' exhaustion; otherwise any day at a normal pace does."""
    fall: dict[Name, RuleDice] = Field(default={}, max_length=limits.RULE_ENTRIES)
    """Dice for the points that a dying mount covers first, keyed by the pace's travel points."""
    reckless_leading: Chance | None = None
    """The chance of a mishap in each hex that bars mounts; null if they may not be led in."""
    mishaps: Lookup[LeadingMishap] | None = None
