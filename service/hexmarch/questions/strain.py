"""What hard travel does to people and to their mounts."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from hexmarch import limits
from hexmarch.fields import Days, Flag, Id
from hexmarch.questions.base import (
    Question,
    Resolution,
    RolledResolution,
    Seeded,
    describe_roll,
    dice_for,
    pace_as_input,
)
from hexmarch.rules.mounts import HitPoints, SaveTarget
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Pips
from hexmarch.travel import mounts, words
from hexmarch.travel.fatigue import RESTED, DayKind, Fatigue
from hexmarch.travel.party import Mount
from hexmarch.travel.points import allowance


class ExhaustionQuestion(Question):
    """A run of days, starting rested."""

    days: Annotated[list[DayKind], Field(min_length=1, max_length=limits.ROUTE_DAYS)]


@dataclass(slots=True)
class Exhaustion(Resolution):
    """How tired the party is."""

    levels: list[int]
    """The level of exhaustion during each day. Each level is -1 to rolls."""


def exhaustion(rules: Ruleset, ask: ExhaustionQuestion) -> Exhaustion:
    """The party's level on each of a run of days."""
    fatigue, levels, steps = RESTED, [], []
    for number, day in enumerate(ask.days, 1):
        levels.append(fatigue.level(rules, day))
        steps.append(f"Day {number}, {words.spaced(day)}: {_causes(rules, fatigue, day)}.")
        fatigue = fatigue.after(day)
    state = f"at -{levels[-1]} to its rolls until it rests" if levels[-1] else "not exhausted"
    summary = f"On day {len(levels)} the party is {state}."
    return Exhaustion(levels, summary=summary, explanation=steps)


def _causes(rules: Ruleset, fatigue: Fatigue, day: DayKind) -> str:
    if not (level := fatigue.level(rules, day)):
        return "no exhaustion"
    causes = {
        "forced marching": fatigue.march_levels(rules, day),
        "going too long without rest": fatigue.overdue_levels(rules, day),
    }
    capped = ", which is the most" if level < sum(causes.values()) else ""
    named = words.listed([cause for cause, levels in causes.items() if levels])
    return f"{words.counted(level, 'level')}{capped}, from {named}"


class PushMountQuestion(Seeded, Question):
    """A mount, and how hard it is ridden."""

    mount: Id
    pace: Id
    day: Days = 1
    """Which day in a row this is at that pace."""
    hp: HitPoints | None = None
    save_target: SaveTarget | None = None
    forced_march: Flag = False
    march_exhaustion: Pips = 0
    """Levels from forced marching, which stack with the pace's."""


@dataclass(slots=True)
class PushMountResult(RolledResolution):
    """How the mount bears the pace."""

    exhaustion: int
    saved: bool
    hp_lost: int
    hp: int
    """The hit points that the mount has left."""
    died: bool
    travel_points: int
    """The day's ride; if the mount dies, how far it goes first."""


def push_mount(rules: Ruleset, ask: PushMountQuestion) -> PushMountResult:
    """Roll one mount's save. Refuses a mount or pace that `rules` do not allow."""
    dice = dice_for(ask)
    with pace_as_input():
        normal = mounts.pushed_points(rules, [ask.mount], ask.pace)
    strain = sum(mounts.strain_added(rules, ask.pace, day > 0) for day in range(ask.day))
    strain += ask.march_exhaustion
    mount = Mount(kind=ask.mount, hp=ask.hp, save_target=ask.save_target)
    fate = mounts.push(rules, mount, ask.pace, normal, strain, dice)
    full_day = allowance(rules, normal, ask.forced_march, impeded=False)
    points = mounts.ride_limit(rules, fate.points_covered, ask.forced_march, full_day)

    target = ask.save_target or rules.mounts[ask.mount].save_target
    reasons = {
        "mount_save": f"It needs {target} after its exhaustion to save, and",
        "mount_damage": f"For the harm, to which its exhaustion adds {strain},",
        "mount_fall": "For how far it goes first,",
    }
    steps = [
        f"A {words.spaced(ask.pace)} pace is worth {words.points(full_day)}.",
        f"On day {ask.day} the mount has {words.counted(strain, 'level')} of exhaustion.",
        *(f"{reasons[roll.purpose]} {describe_roll(roll)}." for roll in dice.rolls),
    ]
    return PushMountResult(
        exhaustion=strain,
        saved=fate.saved,
        hp_lost=fate.hp_lost,
        hp=fate.hp,
        died=fate.died,
        travel_points=points,
        summary=f"{words.tell_push(fate)} The day's ride is {words.points(points)}.",
        explanation=steps,
    ).rolled_with(dice)
