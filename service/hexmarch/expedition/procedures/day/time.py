"""Paying for what the party does, and the time that it takes."""

from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import PaceSlowed, Slowing
from hexmarch.expedition.model.day import Task
from hexmarch.expedition.procedures.day.clock import move_clock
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
            move_clock(turn, today.minutes + (minutes - today.minutes) * paid // today.remaining)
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


def task_owed(turn: Turn, task: Task) -> int:
    """What is still to pay for a task in the party's hex."""
    paid, slowly = turn.known.tasks_paid.get(task, 0), turn.truth.today.slow_tasks.get(task, 0)
    return still_owed(turn, turn.here()[1].cost, paid, slowly)


def work_at(turn: Turn, task: Task) -> tuple[int, int]:
    """Pay toward a task. Returns the points paid and those still owed, which carry over."""
    known, secret, owed = turn.known, turn.truth.today, task_owed(turn, task)
    turn.truth.way = "wild"
    paid = spend(turn, owed)

    def with_payment(before: dict[Task, int], points: int) -> dict[Task, int]:
        after = before | {task: before.get(task, 0) + points if paid < owed else 0}
        return {name: total for name, total in after.items() if total}

    known.tasks_paid = with_payment(known.tasks_paid, paid)
    secret.slow_tasks = with_payment(secret.slow_tasks, paid if is_slowed(turn) else 0)
    return paid, owed - paid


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
