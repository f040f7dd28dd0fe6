"""The evening, the watches and the sleep of a party that has orders for its camp."""

from functools import lru_cache
from math import ceil

from hexmarch import budget
from hexmarch.dice.purposes import Purpose, RollNeeded
from hexmarch.errors import Invalid
from hexmarch.expedition.events.night import Effort, Evening, Sleeper, Slept, Watch
from hexmarch.expedition.turn import Turn
from hexmarch.travel.camp_orders import CampOrders
from hexmarch.travel.camping import (
    Camping,
    is_kept_awake,
    light_fire,
    sleep_difficulty,
    sleeps_well,
)
from hexmarch.travel.characters import ability_check
from hexmarch.travel.fatigue import condition_with

# A frozen record is slow to make, and the same few come night after night.
_sleeper = lru_cache(maxsize=1024)(Sleeper)


def order_tonight(turn: Turn, orders: CampOrders | None) -> None:
    """Use `orders` tonight in place of the standing ones. Refuses a change once camp is made."""
    today = turn.today
    if today.phase in ("night", "dawn") and orders == today.camp:
        return
    orders = orders and turn.known.party.checked_orders(turn.rules, orders)
    if today.phase in ("night", "dawn") and orders != today.camp:
        raise Invalid("Tonight's camp is already made. Leave camp out, or undo.", "/camp")
    today.camp, today.camp_settled = orders, True


def pass_the_evening(turn: Turn, orders: CampOrders) -> Evening:
    """Carry out the orders of a camp in the wilds as far as bedtime."""
    today, rules = turn.today, Camping.of(turn.rules)
    budget.spend(len(turn.known.party.members))
    try:
        fire = light_fire(rules.camp, orders, today.weather.wet, turn.dice)
    except RollNeeded as needed:
        names = {it.id: it.name for it in turn.known.party.members}
        raise needed.with_context(subject=needed.subject and names[needed.subject]) from None
    can_cook = fire.lit and turn.known.rations != 0
    cooking = _roll_effort(turn, orders.cook if can_cook else None, "wisdom", "cooking")
    song = _roll_effort(turn, orders.entertainer, "charisma", "camaraderie")
    bonuses = (cooking, rules.camp.cooking_bonus), (song, rules.camp.entertaining_bonus)
    today.fire = fire.lit
    today.cheer = sum(bonus for effort, bonus in bonuses if effort and effort.result == "passed")
    return Evening(fire, cooking=cooking, entertaining=song, sleep_bonus=today.cheer)


def _roll_effort(turn: Turn, id: str | None, ability: str, purpose: Purpose) -> Effort | None:
    known, characters = turn.known, Camping.of(turn.rules).characters
    for place, member in enumerate(known.party.members if id else ()):
        if member.id == id:
            penalty = known.check_penalties(turn.rules, turn.today.kind_as_ended)[place]
            score = getattr(member, ability)
            try:
                result = ability_check(characters, score, -penalty, purpose, turn.dice)
            except RollNeeded as needed:
                raise needed.with_context(subject=member.name) from None
            return Effort(member.key, member.name, result)
    return None


def is_unwatched(turn: Turn) -> bool:
    """Whether the party is asleep in a camp whose orders leave no one awake."""
    return _watches(turn) == []


def whose_watch(turn: Turn, time: str) -> Watch | None:
    """Roll for the watch in which a night's encounter falls, if the camp has orders.

    Each of the night's checks has its own part of the night, so encounters come in order.
    """
    if not (watches := _watches(turn)):
        return None if watches is None else Watch(None)
    rules = turn.rules
    times = [it for it in rules.times_at["end"] if rules.times[it].night]
    if time in times:
        part, count = times.index(time), len(watches)
        watches = watches[part * count // len(times) : ceil((part + 1) * count / len(times))]
    return watches[turn.dice.roll("watch", f"1d{len(watches)}") - 1 if watches[1:] else 0]


def _watches(turn: Turn) -> list[Watch] | None:
    """Tonight's watches whose keepers are still in the party; None unless asleep under orders."""
    if turn.known.phase != "dawn" or not (orders := turn.today.camp) or turn.in_settlement:
        return None
    names = {member.id: member.name for member in turn.known.party.members}
    return [Watch(n, id, names[id]) for n, id in enumerate(orders.watches, 1) if id in names]


def sleep(turn: Turn, orders: CampOrders) -> None:
    """Find how each member slept, and count the bad nights."""
    known, today, rules = turn.known, turn.today, Camping.of(turn.rules)
    indoors, sleepers, conditions = turn.in_settlement, [], []
    budget.spend(len(known.party.members))
    penalties = known.check_penalties(turn.rules, today.kind_as_ended)
    for member, own, penalty in zip(
        known.party.members, known.members_conditions(), penalties, strict=True
    ):
        night = known.season, today.fire, member.bedroll, member.tent
        difficulty = "easy" if indoors else sleep_difficulty(rules.camp, *night)
        awake = not indoors and is_kept_awake(rules.camp, orders, member.key)
        try:
            good = not awake and sleeps_well(
                rules, difficulty, member.constitution, today.cheer - penalty, turn.dice
            )
        except RollNeeded as needed:
            raise needed.with_context(subject=member.name) from None
        healed, bad = (rules.camp.healing, 0) if good else (0, own.bad_nights + 1)
        sleepers.append(_sleeper(member.key, member.name, difficulty, awake, good, healed, bad))
        conditions.append(condition_with(own, bad_nights=bad))
    known.set_conditions(conditions)
    turn.announce(Slept(sleepers))
