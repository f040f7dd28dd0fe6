"""From the halt to the next dawn."""

from dataclasses import replace

from hexmarch.expedition.events.company import MapShared
from hexmarch.expedition.events.night import DayEnded, Evening
from hexmarch.expedition.model.day import SecretDay
from hexmarch.expedition.model.party_view import the_hungry
from hexmarch.expedition.model.state import Progress
from hexmarch.expedition.model.timers import DAY_MINUTES
from hexmarch.expedition.procedures.company.common_map import share_maps
from hexmarch.expedition.procedures.company.whereabouts import look_for_company, publish_whereabouts
from hexmarch.expedition.procedures.day.camping import pass_the_evening, sleep
from hexmarch.expedition.procedures.day.clock import end_the_days_timers, move_clock
from hexmarch.expedition.procedures.day.dates import turn_the_date
from hexmarch.expedition.procedures.day.due import fall_due_at_last
from hexmarch.expedition.procedures.day.time import discount_slow_going, is_slowed, still_owed
from hexmarch.expedition.procedures.march.bearings import drop_the_veer
from hexmarch.expedition.procedures.march.ways import (
    StepOptions,
    footing_of,
    ground_beside,
    step_to,
)
from hexmarch.expedition.procedures.party.provisions import eat, tire_from_want, use_supplies
from hexmarch.expedition.procedures.party.strain import end_forced_march
from hexmarch.expedition.turn import Turn
from hexmarch.travel.fatigue import condition_after


def halt(turn: Turn) -> None:
    """End the march. Any daytime encounter checks that have not fallen due do so now."""
    fall_due_at_last(turn, night=False)


def make_camp(turn: Turn) -> None:
    """Carry over the party's credit, pass the evening, eat, and in a settlement share maps."""
    known, truth, rules, today = turn.known, turn.truth, turn.rules, turn.today
    if today.remaining and today.travelled and rules.points.bank_leftovers:
        _bank_leftovers(turn)
    discount_slow_going(turn)
    end_forced_march(turn)
    if today.is_rest and not rules.points.credit_survives_rest:
        known.progress = truth.toward = None
    if not today.camp_settled:
        today.camp = known.party.camp
    evening = pass_the_evening(turn, today.camp) if today.camp and not turn.in_settlement else None
    _have_supper(turn, evening)
    look_for_company(turn, camped=True)
    if not truth.lost and turn.in_settlement and (learned := share_maps(turn)):
        turn.announce(MapShared(learned))


def _have_supper(turn: Turn, evening: Evening | None) -> None:
    known, camped = turn.known, not turn.in_settlement
    fed, short_of = eat(turn, camped), use_supplies(turn, camped) if known.supplies else ()
    hunger = the_hungry(turn.rules, known) if turn.is_narrated and known.days_unfed else []
    is_under_way = known.progress is not None and known.progress.toward is not None
    ended = DayEnded(
        hex=known.position,
        camped=camped,
        rested=turn.today.is_rest,
        rations=known.rations,
        days_unfed=known.days_unfed,
        hunger=hunger,
        members_fed=fed,
        camp=evening,
        turned_back=not camped and turn.today.set_out and is_under_way,
        supplies=known.supplies_left,
        short_of=short_of,
    )
    turn.announce(ended)
    if short_of or ended.days_unfed:
        tire_from_want(turn)


def keep_watch(turn: Turn) -> None:
    """Let the night's checks fall due."""
    fall_due_at_last(turn, night=True)


def break_camp(turn: Turn) -> None:
    """Sleep, count down timers, take the day's toll or its rest, and turn to the next day."""
    known, truth, today = turn.known, turn.truth, turn.today
    if today.camp:
        # A timer of hours that ends in the night is told before the waking.
        move_clock(turn, DAY_MINUTES - 1)
        sleep(turn, today.camp)
    if truth.schedule and truth.schedule.last_day <= known.day:
        truth.schedule = None
    tomorrow = SecretDay()
    if turn.rules.navigation.at == "hex" and known.progress and today.set_out:
        # The check was for the hex, however many days that takes.
        tomorrow.course_checked, tomorrow.effect = truth.today.course_checked, truth.today.effect
    else:
        drop_the_veer(turn)
    if truth.trouble and turn.in_settlement:
        truth.trouble = ()
    _take_the_days_toll(turn)
    known.day += 1
    turn_the_date(turn)
    known.today, truth.today = None, tomorrow
    turn.dice.set_day(known.day, truth.today.thrown)
    publish_whereabouts(turn)


def _take_the_days_toll(turn: Turn) -> None:
    known, truth, today = turn.known, turn.truth, turn.today
    kind, had_camp = today.kind_as_ended, today.camp is not None
    if known.timers or truth.timers:
        end_the_days_timers(turn)
    known.change_conditions(
        lambda own: condition_after(
            own.recovered(turn.rules, kind) if own.gained else own, kind, had_camp
        )
    )
    if known.herd or (known.party.mounted and today.forced_march):
        known.change_herd(lambda own: own.after(turn.rules, kind))


def _bank_leftovers(turn: Turn) -> None:
    """Keep points that are too few for any neighbour as credit toward the next hex entered."""
    known, footing = turn.known, footing_of(turn)
    # A neighbour that the map does not give is taken to be like the party's own hex.
    options = StepOptions.model_construct(terrain=turn.here()[1].terrain)
    steps = [step_to(turn, footing, n, options, ground=ground_beside(turn, n)) for n in range(6)]
    costs = [still_owed(turn, step.way.cost) for step in steps if step.way and step.is_open]
    progress = known.progress or Progress(None, 0)
    left = turn.today.remaining
    if costs and progress.paid + left < min(costs):
        known.progress = replace(progress, paid=progress.paid + left)
        turn.truth.today.slow_progress += left if is_slowed(turn) else 0
