"""Eating, using up supplies, and refilling them."""

from dataclasses import replace

from hexmarch.expedition.events.upkeep import Refilled
from hexmarch.expedition.procedures.march.ways import can_fish
from hexmarch.expedition.procedures.party.conditions import set_for_everyone
from hexmarch.expedition.procedures.party.strain import tire
from hexmarch.expedition.turn import Turn
from hexmarch.travel.characters import who_goes_without
from hexmarch.travel.fatigue import condition_with
from hexmarch.travel.supplies import use_of, used_a_day


def daily_rations(turn: Turn) -> int:
    """What the whole party eats in a day."""
    return turn.known.the_living(turn.rules).mouths * turn.rules.foraging.rations_a_day


def rations_for_the_night(turn: Turn, camped: bool) -> int:
    """What a night in camp, or else in a settlement, takes from the party's own rations."""
    return daily_rations(turn) if camped or turn.rules.foraging.rations_in_settlements else 0


def set_rations(turn: Turn, rations: int | None) -> None:
    """None stops tracking rations, and then no one counts as unfed."""
    turn.known.rations = rations
    if rations is None:
        set_for_everyone(turn, days_unfed=0)


def eat(turn: Turn, camped: bool) -> int:
    """Hand out the night's rations. If they run short, say how many members were fed."""
    known, needed, held = turn.known, rations_for_the_night(turn, camped), turn.known.rations
    known.rations = held and max(held - needed, 0)
    if known.warned_below and (known.rations or 0) >= known.warned_below:
        known.warned_below = 0
    if held is None or held >= needed:
        if known.days_unfed:
            set_for_everyone(turn, days_unfed=0)
        return 0
    turn.rations_lacking += needed - held
    food, conditions = turn.rules.foraging, known.members_conditions()
    meals = held // food.rations_a_day if food.short_rations == "hungriest_first" else 0
    unfed = _days_without(turn, [own.days_unfed for own in conditions], meals)
    pairs = zip(conditions, unfed, strict=True)
    known.set_conditions([condition_with(own, days_unfed=days) for own, days in pairs])
    return min(meals, known.the_living(turn.rules).mouths - known.party.followers)


def _days_without(turn: Turn, so_far: list[int], shares: int) -> list[int]:
    pairs = zip(turn.known.the_living(turn.rules).members, so_far, strict=True)
    return who_goes_without([None if it.needs_no_food else days for it, days in pairs], shares)


def refill(turn: Turn) -> list[str]:
    """Make up the supplies that are to be had here, and name them."""
    known, supplies = turn.known, turn.rules.supplies
    names = [it for it in known.supplies if it in supplies and supplies[it].refills]
    if not (names and (turn.in_settlement or can_fish(turn))):
        return []
    stocks = ((name, known.supplies[name]) for name in names)
    if filled := {name: replace(it, left=it.full) for name, it in stocks if it.left < it.full}:
        known.supplies = known.supplies | filled
        turn.announce(Refilled({name: it.left for name, it in filled.items()}))
    return names


def use_supplies(turn: Turn, camped: bool) -> tuple[str, ...]:
    """Use up a night's supplies, people before animals. Names those that ran short."""
    rules, known, at_hand = turn.rules, turn.known, refill(turn)
    is_own = camped or rules.foraging.rations_in_settlements
    conditions, stocks, short = known.members_conditions(), {}, []
    without: list[tuple[tuple[str, int], ...]] = [()] * len(conditions)
    for name, stock in known.supplies.items():
        needed = (
            used_a_day(rules, known.the_living(rules), name)
            if is_own and name not in at_hand
            else 0
        )
        stocks[name] = replace(stock, left=max(stock.left - needed, 0))
        if stock.left >= needed:
            continue
        short.append(name)
        if share := use_of(rules, known.party, name).each_person:
            so_far = [dict(own.days_without).get(name, 0) for own in conditions]
            for place, days in enumerate(_days_without(turn, so_far, stock.left // share)):
                without[place] += ((name, days),) if days else ()
    known.supplies, pairs = stocks, zip(conditions, without, strict=True)
    known.set_conditions([condition_with(own, days_without=runs) for own, runs in pairs])
    return tuple(short)


def tire_from_want(turn: Turn) -> None:
    """Tire each member who has gone too long without food, or without a supply."""
    levels = [len(own.wants(turn.rules)) for own in turn.known.members_conditions()]
    if any(levels):
        tire(turn, levels, "want")


def runs_low(turn: Turn, days: int) -> bool:
    """Whether a supply has newly fallen below what `days` will take. Each is warned of once."""
    rules, known, is_new = turn.rules, turn.known, False
    for name, stock in known.supplies.items():
        is_low = stock.left < days * used_a_day(rules, known.the_living(rules), name)
        if is_low != stock.warned:
            known.supplies, is_new = (
                known.supplies | {name: replace(stock, warned=is_low)},
                is_new or is_low,
            )
    return is_new


def stop_tracking(turn: Turn, names: set[str]) -> None:
    """Forget these supplies, and that anyone has gone without them."""
    known = turn.known
    known.supplies = {name: it for name, it in known.supplies.items() if name not in names}
    known.change_conditions(
        lambda own: replace(
            own, days_without=tuple(it for it in own.days_without if it[0] not in names)
        )
    )
