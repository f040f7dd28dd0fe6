"""The paces that a party may choose among, in rules that have them."""

from hexmarch.errors import Invalid, unknown
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.party import FEET_PER_SPEED


def chosen_pace(rules: Ruleset, pace: str | None) -> str | None:
    """`pace` if it is one of the ruleset's, or None for the usual. Refuses any other."""
    if pace is None or pace in rules.paces:
        return pace
    if rules.paces:
        raise Invalid(unknown("pace", pace, rules.paces), "/pace")
    if pace == "normal":
        return None
    if pace in rules.pushing.paces and rules.pushing.allowed:
        raise Invalid("Mounts are pushed only as the day is started, with start-day.", "/pace")
    raise Invalid(f"{rules.name} has no paces to choose from.", "/pace")


def pace_within_reach(rules: Ruleset, pace: str | None, feet: int) -> str | None:
    """`pace`, or else the default; or the next slower that a party at this rate can keep."""
    if not (paces := rules.paces_by_cost):
        return None
    least = paces[pace if pace and pace in paces else rules.default_pace or ""].cost
    able = (
        id
        for id, it in paces.items()
        if it.cost >= least and it.least_speed * FEET_PER_SPEED <= feet
    )
    return next(able, next(reversed(paces)))


def pace_at(rules: Ruleset, cost: int) -> str:
    """The pace that a party really keeps in a hex of this cost."""
    paces = rules.paces_by_cost
    return next((id for id, it in paces.items() if it.cost >= cost), next(reversed(paces)))


def hastened(rules: Ruleset, cost: int, steps: int) -> int:
    """The cost of a hex whose fastest pace is made better by so many steps."""
    better = [it.cost for it in rules.paces_by_cost.values() if it.cost < cost][-steps:]
    return better[0] if better else cost
