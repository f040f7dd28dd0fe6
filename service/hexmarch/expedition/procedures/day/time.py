"""Paying for what the party does, and the time that it takes."""

from dataclasses import replace

from hexmarch import budget
from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import PaceSlowed, Slowing
from hexmarch.expedition.model.day import Task
from hexmarch.expedition.procedures.day.clock import move_clock
from hexmarch.expedition.procedures.day.due import fall_due, reach_halfway, reach_hour
from hexmarch.expedition.turn import Turn
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel.characters import is_dead
from hexmarch.travel.points import party_feet, rescaled
from hexmarch.travel.terrain import search_cost


def spend(turn: Turn, owed: int) -> int:
    """Pay as much of `owed` as the party can, and say how much that was."""
    today = turn.today
    if today.remaining or not owed:
        today.travelled = True
        if today.mixed:
            turn.known.fall_in()
    return _pass_time(turn, owed, is_lost=False)


def lose_points(turn: Turn, points: int) -> int:
    """Take up to `points` from the march, if there is one. Lost watches have no checks."""
    today = turn.known.today
    if not (points and today) or today.phase != "march" or today.kind_now == "rest":
        return 0
    return _pass_time(turn, points, is_lost=True)


def _pass_time(turn: Turn, points: int, is_lost: bool) -> int:
    """Only here does time pass on the march: the clock moves, and checks fall due.

    They are made at the end of the step, the watch or the command.
    """
    rules, today, hours = turn.rules, turn.today, turn.rules.points
    paid, began = points if points < today.remaining else today.remaining, today.minutes
    if paid:
        minutes = 60 * (hours.forced_moving_hours if today.forced_march else hours.moving_hours)
        if minutes > began:
            move_clock(turn, began + (minutes - began) * paid // today.remaining)
    today.remaining -= paid
    today.spent += paid
    turn.time_passed = True
    if rules.minds_the_hour:
        for hour in range(began // 60 + 1, today.minutes // 60 + 1):
            reach_hour(turn, hour)
    if rules.watch:
        for _ in range((today.spent - paid) // rules.watch, today.spent // rules.watch):
            budget.spend()
            turn.course_lapsed |= rules.navigation.at == "watch"
            if not is_lost:
                fall_due(turn, "watch")
    if today.spent >= today.remaining:
        reach_halfway(turn)
    return paid


def rest_of_the_watch(turn: Turn, points: int) -> int:
    """As many of `points` as fall before the checks at the end of this watch."""
    watch = turn.rules.watch
    return min(points, watch - turn.today.spent % watch) if watch else points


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
        raise held_by_exhaustion(turn) or no_points_left(turn.rules)


def held_by_exhaustion(turn: Turn) -> Refusal | None:
    """The refusal for a party that a member's exhaustion or death has stopped, if it has."""
    rules, known = turn.rules, turn.known
    if not (rules.exhaustion.fatal or rules.exhaustion.speed_penalty) or known.feet(rules):
        return None
    for member, own in zip(known.party.members, known.members_conditions(), strict=True):
        level = own.level(rules, known.day_kind)
        if party_feet(rules, replace(known.party, members=[member]), [(0, level)]):
            continue
        if (
            level
            and not member.carried
            and (rules.exhaustion.speed_penalty or is_dead(rules, level))
        ):
            detail = "is too exhausted to move, and must rest or be carried"
            if is_dead(rules, level):
                detail = "is dead, and must be carried or leave the party"
            return Refusal("no_points_left", f"{member.name} {detail}.")
    return None


def no_points_left(rules: Ruleset) -> Refusal:
    return Refusal("no_points_left", f"The party has no {rules.unit.many} left today.")


def require_leisure(turn: Turn, points: int = 0) -> None:
    """Note that the party does something other than travel, for which it must have `points`.

    Refused with `only_travel` or `no_points_left`.
    """
    today = turn.today
    if must_only_travel(turn):
        raise Refusal("only_travel", "On a forced march the party can do nothing but travel.")
    if points > today.remaining:
        left = turn.rules.unit.tell(today.remaining)
        short = Refusal("no_points_left", f"The party has only {left} left today.")
        raise short if today.remaining else no_points_left(turn.rules)
    today.worked = True


def must_only_travel(turn: Turn) -> bool:
    today = turn.known.today
    return bool(today and today.forced_march and turn.rules.points.forced_march_only_travels)


def still_owed(turn: Turn, cost: int, paid: int = 0, paid_slowly: int = 0) -> int:
    """What is left to pay of `cost`. On a slowed day, the part not paid earlier is multiplied."""
    if not is_slowed(turn):
        return cost - paid if cost > paid else 0
    return max(
        (cost - paid + paid_slowly) * turn.rules.navigation.slowed_multiplier - paid_slowly, 0
    )


def task_owed(turn: Turn, task: Task) -> int:
    """What is still to pay for a task in the party's hex."""
    paid, slowly = turn.known.tasks_paid.get(task, 0), turn.truth.today.slow_tasks.get(task, 0)
    return still_owed(
        turn, search_cost(turn.rules, turn.here()[1], turn.conveyance()), paid, slowly
    )


def work_at(turn: Turn, task: Task) -> tuple[int, int]:
    """Pay toward a task. Returns the points paid and those still owed, which carry over."""
    known, secret, owed = turn.known, turn.truth.today, task_owed(turn, task)
    require_leisure(turn)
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
    credit = credit_toward(turn, ordered, cost)
    return still_owed(turn, cost, credit, turn.truth.today.slow_progress if credit else 0)


def credit_toward(turn: Turn, ordered: str, cost: int) -> int:
    """The points already paid toward `ordered`. A veer keeps them, or players would notice it."""
    progress = turn.known.progress
    if progress and (progress.toward in (ordered, None) or turn.rules.points.credit == "any_hex"):
        is_begun = progress.cost and progress.toward == ordered
        return progress.paid * cost // progress.cost if is_begun else progress.paid
    return 0


def discount_slow_going(turn: Turn) -> None:
    """Scale down credit paid at a slowed day's higher costs, to its worth on an ordinary day."""
    known, truth, times = turn.known, turn.truth, turn.rules.navigation.slowed_multiplier
    secret = truth.today
    if not (secret.slow_progress or secret.slow_tasks):
        return
    known.tasks_paid = known.tasks_paid | {
        task: max(known.tasks_paid.get(task, 0) - slow + slow // times, 0)
        for task, slow in secret.slow_tasks.items()
    }
    if known.progress:
        paid = known.progress.paid - secret.slow_progress + secret.slow_progress // times
        known.progress = replace(known.progress, paid=paid) if paid > 0 else None
        truth.toward = truth.toward if known.progress else None
    secret.slow_progress, secret.slow_tasks = 0, {}
