"""The exhaustion that members gain from a forced march, from want and from effects."""

from collections.abc import Sequence

from hexmarch import budget
from hexmarch.dice.purposes import RollNeeded
from hexmarch.expedition.events.effects import Strain, Tired, TiredMember
from hexmarch.expedition.procedures.party.changes import slow_down
from hexmarch.expedition.turn import Turn
from hexmarch.travel.characters import bonus_of, is_dead
from hexmarch.travel.fatigue import hours_with_saves, is_past_bearing, march_save


def tire(turn: Turn, levels: Sequence[int], cause: Strain, hour: int = 0) -> None:
    """Give each member so many levels, and tell of those who are the worse for it."""
    rules, known, kind = turn.rules, turn.known, turn.known.day_kind
    before, old_points = known.members_conditions(), known.normal_points(rules)
    after = [own.gaining(rules, n) if n else own for own, n in zip(before, levels, strict=True)]
    known.set_conditions(after)
    tired = [
        TiredMember(member.key, member.name, level, died=is_dead(rules, level))
        for member, old, new in zip(known.party.members, before, after, strict=True)
        if (level := new.level(rules, kind)) > old.level(rules, kind)
    ]
    if tired or cause == "save":
        turn.announce(Tired(cause, tired, everyone=len(after), hour=hour))
    if any(it.died for it in tired):
        turn.interruptions.append("death")
    slow_down(turn, old_points)


def make_saves(turn: Turn, hour: int) -> None:
    """Each living member saves for this hour of a forced march, or gains a level."""
    rules, known, failures = turn.rules, turn.known, []
    if hour not in hours_with_saves(rules):
        # The rules have been changed since the save fell due.
        return
    budget.spend(len(known.party.members))
    for member, own in zip(known.party.members, known.members_conditions(), strict=True):
        level = own.level(rules, known.day_kind)
        save = march_save(rules, hour, bonus_of(rules, member, rules.exhaustion.skill), level)
        try:
            failures.append(not (is_dead(rules, level) or turn.dice.check("march_save", save)))
        except RollNeeded as needed:
            raise needed.with_context(subject=member.name) from None
    tire(turn, failures, "save", hour)


def end_forced_march(turn: Turn) -> None:
    """Tire each member for whom today's was one forced march too many."""
    rules, known = turn.rules, turn.known
    if rules.exhaustion.forced_march == "endurance":
        levels = [
            (own.so_far or turn.today.kind) == "forced_march"
            and is_past_bearing(rules, own, bonus_of(rules, member, rules.exhaustion.skill))
            for member, own in zip(known.party.members, known.members_conditions(), strict=True)
        ]
        tire(turn, levels, "endurance")
