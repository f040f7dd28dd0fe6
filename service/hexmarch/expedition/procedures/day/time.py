"""Paying for what the party does, and the time that it takes."""

from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import PaceSlowed, Slowing
from hexmarch.expedition.procedures.day.encounter_checks import reach_halfway
from hexmarch.expedition.turn import Turn
from hexmarch.travel.points import rescaled


def spend(turn: Turn, owed: int) -> int:
    """Pay as much of `owed` as the party can, and say how much that was.

    Only here does time pass on the march: the clock moves, and checks fall due. They are made at
    the end of the step or the command.
    """
    today, hours = turn.today, turn.rules.points
    paid = owed if owed < today.remaining else today.remaining
    today.travelled = today.travelled or paid > 0 or owed == 0
    if paid:
        minutes = 60 * (hours.forced_moving_hours if today.forced_march else hours.moving_hours)
        if minutes > today.minutes:
            today.minutes += (minutes - today.minutes) * paid // today.remaining
    today.remaining -= paid
    today.spent += paid
    turn.time_passed = True
    if today.mixed and (paid or not owed):
        turn.known.fall_in()
    if today.spent >= today.remaining:
        reach_halfway(turn)
    return paid


def slow_to(turn: Turn, pace: int, cause: Slowing) -> None:
    """If `pace` is slower than today's, keep to it from now on, and rescale the points left."""
    today = turn.today
    if pace < today.pace:
        today.remaining = rescaled(today.remaining, today.pace, pace)
        today.pace = pace
        turn.announce(PaceSlowed(cause, today.remaining))


def is_slowed(turn: Turn) -> bool:
    return turn.truth.today.effect is not None and turn.truth.today.effect.kind == "slowed"


def require_points(turn: Turn) -> None:
    """Refuse with `no_points_left` if the day has started and its points are spent."""
    if turn.known.today and not turn.today.remaining:
        raise Refusal("no_points_left", "The party has no travel points left today.")


def still_owed(turn: Turn, cost: int, paid: int = 0, paid_slowly: int = 0) -> int:
    """What is left to pay of `cost`. On a slowed day, the part not paid earlier is multiplied."""
    if not is_slowed(turn):
        return cost - paid if cost > paid else 0
    return max((cost - paid + paid_slowly) * turn.rules.lost.slowed_multiplier - paid_slowly, 0)


def search_owed(turn: Turn) -> int:
    """What is still to pay for a search of the party's hex."""
    return still_owed(
        turn, turn.here()[1].cost, turn.known.search_paid, turn.truth.today.slow_search
    )


def step_owed(turn: Turn, ordered: str, cost: int) -> int:
    """What is still to pay for a step that the party believes leads to `ordered`."""
    credit = credit_toward(turn, ordered)
    return still_owed(turn, cost, credit, turn.truth.today.slow_progress if credit else 0)


def credit_toward(turn: Turn, ordered: str) -> int:
    """The points already paid toward `ordered`. A veer keeps them, or players would notice it."""
    progress = turn.known.progress
    if progress and (progress.toward in (ordered, None) or turn.rules.points.credit == "any_hex"):
        return progress.paid
    return 0
