"""From the halt to the next dawn."""

from dataclasses import replace

from hexmarch.atlas.grid import neighbours
from hexmarch.expedition.events.public import DayEnded, TimerEnded
from hexmarch.expedition.model.state import Progress, Timer
from hexmarch.expedition.procedures.encounter_checks import check_for_encounters
from hexmarch.expedition.procedures.points import is_slowed, slowed_cost
from hexmarch.expedition.procedures.ways import StepOptions, way_into
from hexmarch.expedition.turn import Turn


def halt(turn: Turn) -> None:
    """End the march: make its check if that is still due, and carry over the party's credit."""
    known, truth, rules, today = turn.known, turn.truth, turn.rules, turn.today
    if not truth.halfway_checked:
        check_for_encounters(turn, "half")
    if today.remaining and today.travelled and rules.points.bank_leftovers:
        _bank_leftovers(turn)
    if truth.slow_progress or truth.slow_search:
        _discount_slow_going(turn)
    if not (today.travelled or rules.points.credit_survives_rest):
        known.progress = truth.toward = None


def make_camp(turn: Turn) -> None:
    """Stop for the night, in a settlement or the wilds, and eat."""
    known, camped = turn.known, not turn.here()[0].settlement
    if camped or turn.rules.foraging.rations_in_settlements:
        _eat(turn)
    else:
        known.days_unfed = 0
    rested = not turn.today.travelled
    turn.announce(DayEnded(known.position, camped, rested, known.rations, known.days_unfed))


def break_camp(turn: Turn) -> None:
    """Count down timers, take the day's toll or its rest, and turn to the next day."""
    known, truth, today = turn.known, turn.truth, turn.today
    rested = not today.travelled
    if known.timers or truth.timers:
        _count_down(turn)
    known.fatigue = known.fatigue.after("rest" if rested else today.kind)
    known.pushed_yesterday = today.pushed is not None and not rested
    if rested or not (today.pushed or turn.rules.pushing.needs_rest):
        known.mount_strain = 0
    if truth.schedule and truth.schedule.last_day <= known.day:
        truth.schedule = None
    known.day += 1
    known.today = None
    truth.new_day()
    turn.dice.turn_to(known.day, truth.thrown)


def _bank_leftovers(turn: Turn) -> None:
    """Points too few for any neighbour go toward whichever is entered next."""
    known, position = turn.known, turn.truth.position
    # A neighbour that the map does not give is taken to be like the party's own hex.
    options = StepOptions.model_construct(terrain=turn.here()[1].terrain)
    ways = [
        way_into(turn, position, end, options) for end in neighbours(turn.atlas.layout, position)
    ]
    costs = [slowed_cost(turn, way.cost) for way in ways if way and not way.barred]
    progress = known.progress or Progress(None, 0)
    left = turn.today.remaining
    if costs and progress.paid + left < min(costs):
        known.progress = Progress(progress.toward, progress.paid + left)
        turn.truth.slow_progress += left if is_slowed(turn) else 0


def _discount_slow_going(turn: Turn) -> None:
    """Points paid at a slowed day's costs are worth only their share of an ordinary day's."""
    known, truth, times = turn.known, turn.truth, turn.rules.lost.slowed_multiplier
    known.search_paid = max(known.search_paid - truth.slow_search + truth.slow_search // times, 0)
    if known.progress:
        paid = known.progress.paid - truth.slow_progress + truth.slow_progress // times
        known.progress = Progress(known.progress.toward, paid) if paid > 0 else None
        truth.toward = truth.toward if known.progress else None


def daily_rations(turn: Turn) -> int:
    """What the whole party eats in a day."""
    return turn.known.party.people * turn.rules.foraging.rations_a_day


def _eat(turn: Turn) -> None:
    known = turn.known
    if known.rations is not None:
        needed = daily_rations(turn)
        known.days_unfed = known.days_unfed + 1 if known.rations < needed else 0
        known.rations = max(known.rations - needed, 0)


def _count_down(turn: Turn) -> None:
    for timer in turn.known.timers:
        if timer.days_left <= 1:
            turn.announce(TimerEnded(timer.name))
            turn.interruptions.append("timer")
    for timer in turn.truth.timers:
        if timer.days_left <= 1:
            turn.record(TimerEnded(timer.name))
            turn.interruptions.append("timer")
    turn.known.timers = _a_day_later(turn.known.timers)
    turn.truth.timers = _a_day_later(turn.truth.timers)


def _a_day_later(timers: tuple[Timer, ...]) -> tuple[Timer, ...]:
    return tuple(replace(t, days_left=t.days_left - 1) for t in timers if t.days_left > 1)
