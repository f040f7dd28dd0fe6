"""A party's supplies other than food: what it has, and what it uses in a day."""

from collections.abc import Mapping
from dataclasses import dataclass

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.fields import Count, pointer_to
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.supplies import DailyUse
from hexmarch.travel.party import Party

_UNUSED = DailyUse()


@dataclass(frozen=True, slots=True)
class Stock:
    left: Count
    full: Count
    """What the party set out with, which a refill brings it back to."""
    warned: bool = False
    """The party has paused because this was running low, and has not had enough since."""


Stocks = Mapping[str, Stock]


def stocked(amounts: Mapping[str, int]) -> dict[str, Stock]:
    return {name: Stock(amount, amount) for name, amount in amounts.items()}


def use_of(rules: Ruleset, party: Party, name: str) -> DailyUse:
    return party.supply_use.get(name) or rules.supplies.get(name, _UNUSED)


def used_a_day(rules: Ruleset, party: Party, name: str) -> int:
    use, animals = use_of(rules, party, name), party.creatures - party.people
    return use.each_person * party.mouths + use.each_animal * animals + use.party


def with_more(held: int, more: int) -> int:
    """`held` after a gain or a loss, kept within what a party can have."""
    return max(held + more, 0) if more < 0 else max(min(held + more, limits.RATIONS), held)


def restocked(old: Stock | None, left: int) -> Stock:
    """A stock that the referee has changed. A refill brings it to the most that it has been."""
    return Stock(left, max(left, old.full if old else 0))


def divided(
    rules: Ruleset, stocks: Stocks, stays: Party, goes: Party, stated: Mapping[str, int]
) -> tuple[dict[str, Stock], dict[str, Stock]]:
    """What stays and what goes: as `stated`, or else by daily use. Refuses more than there is."""
    for name, amount in stated.items():
        if amount > (held := stocks[name].left if name in stocks else 0):
            detail = f"The party has only {held:,}." if held else "The party has none."
            raise Invalid(detail, pointer_to("supplies", name))
    kept, taken = {}, {}
    for name, it in stocks.items():
        uses = used_a_day(rules, goes, name), used_a_day(rules, stays, name)
        part, rest = uses if any(uses) else (goes.people, stays.people)
        if name in stated and it.left:
            part, rest = stated[name], it.left - stated[name]
        left, full = it.left * part // (part + rest), it.full * part // (part + rest)
        taken[name] = Stock(left, full, it.warned)
        kept[name] = Stock(it.left - left, it.full - full, it.warned)
    return kept, taken


def pooled(one: Stocks, other: Stocks) -> dict[str, Stock]:
    """Two parties' supplies as one's. Refused with `limit_reached`."""
    both = dict(one)
    for name, theirs in other.items():
        ours = one.get(name, Stock(0, 0, warned=True))
        both[name] = Stock(
            ours.left + theirs.left, ours.full + theirs.full, ours.warned and theirs.warned
        )
    most = max((max(it.left, it.full) for it in both.values()), default=0)
    if len(both) > limits.SUPPLIES or most > limits.RATIONS:
        raise Refusal("limit_reached", "Together they would have too many supplies.")
    return both
