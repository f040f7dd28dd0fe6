"""Pushing mounts, and leading them where they should not go."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hexmarch import limits
from hexmarch.dice.checks import DiceCheck
from hexmarch.dice.purposes import RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.errors import Refusal
from hexmarch.fields import Output, look_up
from hexmarch.rules.mounts import LeadingMishap, PushedPace
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import Mount, Party
from hexmarch.travel.points import marched


@dataclass(frozen=True, slots=True)
class PushedMount(Output):
    """How one mount bears a pushed pace or a fall."""

    name: str
    saved: bool
    hp_lost: int
    hp: int
    died: bool
    points_covered: int | None
    """If the mount died, how many travel points it covered first."""


def is_pushed(rules: Ruleset, pace: str | None) -> bool:
    """Whether `pace` is meant for the mounts, as any unknown one is in rules that push them."""
    if pace is None or pace == "normal" or pace in rules.paces:
        return False
    return pace in rules.pushing.paces or (bool(rules.pushing.paces) and not rules.paces)


def pace_rule(rules: Ruleset, pace: str) -> PushedPace:
    """The rule for a pushed pace. Refuses an unknown one, and any where pushing is not allowed."""
    if rules.pushing.paces:
        rule = look_up(rules.pushing.paces, pace, "pace", "/pace")
        if rules.pushing.allowed:
            return rule
    raise Refusal("cannot_push", f"{rules.name} has no rule for pushing mounts; dungeon_hours has.")


def pushed_points(rules: Ruleset, kinds: Iterable[str], pace: str) -> int:
    """The day's points at a pushed pace. The slowest horse governs."""
    pace_rule(rules, pace)
    speeds = []
    for kind in kinds:
        paces = look_up(rules.mounts, kind, "mount", "/mount").paces
        if pace not in paces:
            raise Refusal(
                "cannot_push", f"A {kind.replace('_', ' ')} cannot be pushed to that pace."
            )
        speeds.append(paces[pace])
    if not speeds:
        raise Refusal("cannot_push", "Say what kind of mount the party rides before pushing it.")
    return min(speeds)


def all_ride(party: Party) -> bool:
    """Whether every member who is not carried has a mount, and is on it."""
    return not party.walkers and len(party.riders) <= len(party.mounts)


def require_all_riding(on_foot: bool, vehicle: str | None) -> None:
    """Refuse with `cannot_push` if anyone walks or there is a vehicle."""
    if on_foot or vehicle:
        raise Refusal("cannot_push", "To push the pace everyone needs a mount, with no vehicle.")


def strain_added(rules: Ruleset, pace: str, pushed_yesterday: bool) -> int:
    """The levels of exhaustion that a day at `pace` adds to the mounts'."""
    rule = pace_rule(rules, pace)
    return rule.later_days if pushed_yesterday else rule.first_day


def push(
    rules: Ruleset, mount: Mount, pace: str, points: int, exhaustion: int, dice: Dice
) -> PushedMount:
    """One mount's save against death, at a pace worth `points`."""
    rule, breed = pace_rule(rules, pace), rules.mounts[mount.kind]
    name = mount.name or f"The {mount.kind.replace('_', ' ')}"
    hp = mount.hp or breed.hp
    target = (mount.save_target or breed.save_target) + exhaustion
    try:
        saved, is_lowest, _ = dice.attempt("mount_save", DiceCheck("1d20", at_least=target))
    except RollNeeded as needed:
        raise needed.with_context(subject=name) from None
    if is_lowest and rule.natural_one_kills:
        lost = hp
    elif saved:
        return PushedMount(name, saved=True, hp_lost=0, hp=hp, died=False, points_covered=None)
    else:
        lost = dice.roll("mount_damage", rule.damage) + exhaustion
    if lost < hp:
        return _hurt(name, lost, hp - lost)
    covered = dice.roll("mount_fall", rules.pushing.fall[str(points)])
    return _hurt(name, lost, 0, covered)


def ride_limit(rules: Ruleset, fell_after: int | None, forced_march: bool, points: int) -> int:
    """`points`, unless a mount's death ends the ride sooner."""
    if fell_after is None:
        return points
    return min(points, marched(rules, fell_after) if forced_march else fell_after)


def lead_recklessly(rules: Ruleset, dice: Dice) -> list[LeadingMishap]:
    """What befalls the animals in one hex that bars them."""
    risk, table = rules.pushing.reckless_leading, rules.pushing.mishaps
    mishaps: list[LeadingMishap] = []
    while risk and table and len(mishaps) < limits.TABLE_DEPTH and dice.check("handling", risk):
        mishaps.append(table.roll(dice, "mishap"))
        if not mishaps[-1].check_again:
            break
    return mishaps


def wound(mount: Mount, damage: int) -> PushedMount:
    hp = max((mount.hp or 0) - damage, 0)
    return _hurt(mount.name or mount.kind, damage, hp)


def _hurt(name: str, lost: int, hp: int, covered: int | None = None) -> PushedMount:
    return PushedMount(name, saved=False, hp_lost=lost, hp=hp, died=hp == 0, points_covered=covered)


def with_hit_points(party: Party, hit_points: list[int]) -> Party:
    """The party once its mounts have these. For each that dies, the last rider listed walks."""
    herd = zip(party.mounts, hit_points, strict=True)
    mounts = [mount.model_copy(update={"hp": hp}) for mount, hp in herd if hp]
    if not mounts:
        return replace(party, mounts=[], mounted=False)
    fallen = len(party.mounts) - len(mounts)
    riders = [index for index, member in enumerate(party.members) if member.rides]
    unseated = riders[len(mounts) :][::-1][:fallen]
    members = [
        member.model_copy(update={"on_foot": True}) if index in unseated else member
        for index, member in enumerate(party.members)
    ]
    return replace(party, mounts=mounts, members=members)
