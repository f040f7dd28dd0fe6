"""All that lasts for one day: `Today`, which the players know, and `SecretDay`, which they do not.

Each is replaced whole at dawn, so a new field needs no code to reset it.
"""

from dataclasses import dataclass, field
from typing import Literal

from hexmarch.fields import Count, Id
from hexmarch.rules.navigation import Consequence
from hexmarch.rules.weather import Weather
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.fatigue import DayKind

Phase = Literal["morning", "march", "evening", "night", "dawn"]
Task = Literal["search", "look"]
"""What a party can do in its hex, at the cost of entering it."""


@dataclass(frozen=True, slots=True)
class PaceLost:
    """The pace that a split took from one half, which a merge gives back if it has not moved."""

    pace: Count
    remaining: Count
    galloping: bool
    left_with: Count
    """The points that the split left."""


@dataclass(slots=True)
class Today:
    """A day that has started."""

    weather: Weather
    pace: Count
    """The points that an ordinary day brings at the party's present rate. See `chosen_pace`."""
    remaining: Count
    forced_march: bool = False
    spent: Count = 0
    travelled: bool = False
    """Points were spent, or credit alone took the party into a hex."""
    minutes: Count = 0
    pushed: Id | None = None
    galloping: bool = False
    fell_after: Count | None = None
    chosen_pace: Id | None = None
    """One of the ruleset's `paces`, if not the default."""
    foraged: bool = False
    worked: bool = False
    """The party has done something other than travel."""
    staying: bool = False
    """The whole day is given to finding food."""
    phase: Phase = "march"
    set_out: bool = False
    """The party has begun a step toward another hex."""
    in_darkness: bool = False
    """The party's last step was made in the dark."""
    no_rest: bool = False
    """The referee has said that the day was no rest, though there was no travel."""
    camp: CampOrders | None = None
    """Tonight's camp orders, once `camp_settled` is true. Until then the standing ones hold."""
    camp_settled: bool = False
    fire: bool = False
    cheer: Count = 0
    """What supper and song add to sleep checks."""
    resting: bool = False
    """The day was begun as one without travel."""
    mixed: bool = False
    """Some member or mount has had a kind of day of their own: see `Condition.so_far`."""
    before_split: PaceLost | None = None

    @property
    def pace_lost(self) -> PaceLost | None:
        """`before_split`, unless points have been spent since."""
        lost = self.before_split
        return lost if lost and lost.left_with == self.remaining else None

    @property
    def is_rest(self) -> bool:
        return not (self.travelled or self.forced_march or self.no_rest)

    @property
    def kind(self) -> DayKind:
        return "forced_march" if self.forced_march else "travel"

    @property
    def kind_now(self) -> DayKind:
        """Until the party camps, a day counts as one of travel unless it was given to rest."""
        is_settled = self.resting or self.staying or self.phase != "march"
        return self.kind_as_ended if is_settled else self.kind

    @property
    def kind_as_ended(self) -> DayKind:
        return "rest" if self.is_rest else self.kind


@dataclass(frozen=True, slots=True)
class DueCheck:
    """A check whose time has come, and which has not been made yet."""

    time: Id
    kind: Literal["wilds", "settlement", "schedule", "trouble", "save"] = "wilds"
    """`trouble` is only the moment for `Truth.trouble`, on a day that has no other check. `save`
    is the members' saves for an `hour` of a forced march."""
    hour: Count = 0


@dataclass(slots=True)
class SecretDay:
    """What only the referee knows of the day, which may not have started."""

    course_checked: bool = False
    effect: Consequence | None = None
    """What came of failing the lost check that is in force."""
    veered_steps: Count = 0
    slow_progress: Count = 0
    """The part of the party's credit that it paid at a slowed day's costs."""
    slow_tasks: dict[Task, Count] = field(default_factory=dict)
    """The part of `Knowledge.tasks_paid` that it paid at a slowed day's costs."""
    own_weather: Weather | None = None
    """What the party had before other weather was stated through another, which may be undone."""
    halfway_checked: bool = False
    checks_due: tuple[DueCheck, ...] = ()
    thrown: dict[Id, Count] = field(default_factory=dict)
    """How many dice have been thrown today, by purpose."""
