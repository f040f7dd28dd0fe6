"""What hard travel does to people and to their mounts."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from hexmarch import budget, limits
from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import Dice, Roll
from hexmarch.errors import Invalid
from hexmarch.fields import IF_ANY, ONLY_IF_SET, Days, Flag, Id
from hexmarch.questions.base import (
    Question,
    Resolution,
    RolledResolution,
    Seeded,
    describe_roll,
    dice_for,
    pace_as_input,
)
from hexmarch.rules.characters import Modifier
from hexmarch.rules.mounts import HitPoints, SaveTarget
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Pips
from hexmarch.travel import mounts, words
from hexmarch.travel.characters import is_dead
from hexmarch.travel.fatigue import (
    WELL,
    Condition,
    DayKind,
    condition_after,
    hours_with_saves,
    is_past_bearing,
    march_save,
)
from hexmarch.travel.offers import idle
from hexmarch.travel.party import Mount
from hexmarch.travel.points import allowance


class ExhaustionQuestion(Seeded, Question):
    """One member's run of days, starting rested."""

    days: Annotated[list[DayKind], Field(min_length=1, max_length=limits.ROUTE_DAYS)]
    bonus: Modifier = 0
    """The member's bonus for bearing a forced march, in rules that have one."""


@dataclass(slots=True)
class Exhaustion(Resolution):
    """How tired the party is."""

    levels: list[int]
    """The level of exhaustion during each day. Where a forced march is paid for on the day, by
    saves or by endurance, it is the level as that march ends."""
    seed: Annotated[str | None, ONLY_IF_SET] = None
    """`seed` and `rolls` are given if any saves were rolled."""
    rolls: Annotated[list[Roll], IF_ANY] = field(default_factory=list)
    unused_rolls: Annotated[dict[Purpose, list[int]], IF_ANY] = field(default_factory=dict)


def exhaustion(rules: Ruleset, ask: ExhaustionQuestion) -> Exhaustion:
    """The party's level on each of a run of days. Refuses what the rules have no use for."""
    if ask.bonus and not rules.exhaustion.skill:
        raise idle(rules, "bonus", "bonus for a forced march", "/bonus")
    if "forced_march" in ask.days and not rules.has_forced_march:
        raise Invalid(
            f"{rules.name} has no forced march.", f"/days/{ask.days.index('forced_march')}"
        )
    own, levels, steps, dice = WELL, [], [], dice_for(ask)
    for number, day in enumerate(ask.days, 1):
        if day == "forced_march":
            if rules.exhaustion.bars_forced_march and own.level(rules, day):
                detail = f"The party is {rules.wording.tired(1)}, and cannot force the march."
                raise Invalid(detail, f"/days/{number - 1}")
            own = _after_the_march(rules, own, ask.bonus, dice)
        elif day == "rest" and not rules.exhaustion.night_recovers:
            own = own.recovered(rules, day)
        levels.append(own.level(rules, day))
        steps.append(f"Day {number}, {words.spaced(day)}: {_causes(rules, own, day)}.")
        own = condition_after(own.recovered(rules, day) if own.gained else own, day, False)
    summary = f"On day {len(levels)} the party is {_tell_level(rules, levels[-1])}."
    seed = dice.seed if dice.rolls else None
    return Exhaustion(levels, seed, dice.rolls, dice.unused(), summary=summary, explanation=steps)


def _after_the_march(rules: Ruleset, own: Condition, bonus: int, dice: Dice) -> Condition:
    for hour in hours_with_saves(rules):
        budget.spend()
        if is_dead(rules, level := own.level(rules, "forced_march")):
            break
        save = march_save(rules, hour, bonus, level)
        own = own if dice.check("march_save", save) else own.gaining(rules, 1)
    return own.gaining(rules, 1) if is_past_bearing(rules, own, bonus) else own


def _tell_level(rules: Ruleset, level: int) -> str:
    tiring = rules.exhaustion
    if not level:
        return f"not {tiring.called or 'exhausted'}"
    if is_dead(rules, level):
        return "dead of exhaustion"
    return f"{tiring.called or f'at -{level * tiring.penalty} to its rolls'} until it rests"


def _causes(rules: Ruleset, own: Condition, day: DayKind) -> str:
    if not (level := own.level(rules, day)):
        return "no exhaustion"
    causes = {
        "forced marching": own.fatigue.march_levels(rules, day) + own.gained,
        "going too long without rest": own.fatigue.overdue_levels(rules, day),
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
        f"A {words.spaced(ask.pace)} pace is worth {rules.unit.tell(full_day)}.",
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
        summary=f"{words.tell_push(fate, rules.unit)} The day's ride is {rules.unit.tell(points)}.",
        explanation=steps,
    ).rolled_with(dice)
