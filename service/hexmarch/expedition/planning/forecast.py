"""How a journey is likely to go, found by playing it many times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from operator import mul
from statistics import fmean
from typing import Annotated, NamedTuple

from hexmarch import limits
from hexmarch.atlas.grid import HexId
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.model.orders import Marching
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.planning.itinerary import Plan, PlanWarning, plan_route
from hexmarch.expedition.planning.trials import Series, Trial, play_trials, pool_trials
from hexmarch.fields import Flag, Name, Output, Whole
from hexmarch.travel import words
from hexmarch.travel.offers import refuse_idle_fields


class ForecastRequest(Marching):
    """A journey to play many times."""

    goal: HexId
    trials: Annotated[int, Whole(1, limits.FORECAST_TRIALS)] = 1000
    seed: Name | None = None
    compare: Flag = False
    """Also play the trials with `forced_march` set the other way."""


@dataclass(slots=True)
class Spread(Output):
    """A number that differs from trial to trial."""

    mean: float
    standard_error: float
    """The standard error of the mean."""
    p50: int
    p90: int


@dataclass(slots=True)
class Share(Output):
    """The share of trials that took this many days."""

    days: int
    probability: float


@dataclass(slots=True)
class Outlook(Output):
    """What came of the trials, either with forced marches or without."""

    forced_march: bool
    trials: int
    """How many trials were played: fewer than asked for if the limit on work was reached."""
    days: Spread
    """How many days the journey takes, counting the day of arrival."""
    distribution: list[Share]
    lost_probability: float
    """The share of trials in which any consequence of getting lost was rolled."""
    lost_standard_error: float
    encounters: Spread
    exhaustion: Spread
    """The highest level of exhaustion on a day of travel."""
    rations: Spread
    hunger_probability: float
    """The share of trials in which the food ran short, the night of arrival included."""
    short_supplies_probability: float
    """The share of trials in which any other supply ran short on the way."""
    days_unfed: Spread
    """The longest run of days that any member goes without food."""
    bad_nights: Spread
    """Nights on which anyone slept badly."""
    unfinished_probability: float
    """The share of trials given up before arrival, as after a death. They count in `days` with the
    days taken."""


@dataclass(slots=True)
class Forecast(Outlook):
    """How a journey is likely to go."""

    summary: str
    explanation: list[str]
    seed: str
    planned_days: int
    """How many days the journey takes if nothing goes wrong."""
    warnings: list[PlanWarning]
    """The planned route's warnings, which hold even if nothing goes wrong."""
    comparison: Outlook | None
    """With `compare`: the results with `forced_march` set the other way."""


class Played(NamedTuple):
    """The results of one worker's share of a forecast's trials."""

    planned_days: int
    warnings: list[PlanWarning]
    series: list[Series]
    """The settings for the journey that was asked for, then for any that it is compared with."""
    trials: list[list[Trial]]
    """One list of trials for each entry of `series`."""


def play_share(
    world: World, state: State, ask: ForecastRequest, seed: str, share: int, shares: int
) -> Played:
    """Play one of `shares` parts. Refuses a journey with no route, or that is too much work."""
    refuse_idle_fields(world.rules, ask)
    how = Marching(**{name: getattr(ask, name) for name in Marching.model_fields})
    route = plan_route(world, state, Plan(goal=ask.goal, **dict(how)))
    other = how.model_copy(update={"forced_march": not ask.forced_march})
    variants = [how, other] if ask.compare else [how]
    days_allowed = limits.FORECAST_DAYS // len(variants)
    if route.days * ask.trials > days_allowed:
        most = days_allowed // route.days
        raise Invalid(f"A journey of {route.days} days allows at most {most:,} trials.", "/trials")
    max_days = min(60 + 20 * route.days, limits.ROUTE_DAYS)
    series = [
        Series(ask.goal, each, seed, ask.trials, max_days=max_days, days_allowed=days_allowed)
        for each in variants
    ]
    trials = [play_trials(world, state, each, share, shares) for each in series]
    return Played(route.days, route.warnings, series, trials)


def pool_shares(shares: Sequence[Played]) -> Forecast:
    """Combine shares into a forecast, the same however many. Refused with `limit_reached`."""
    planned, warnings, series, _ = shares[0]
    first, *other = (
        _outlook(each, [it.trials[place] for it in shares]) for place, each in enumerate(series)
    )
    explanation = [f"With nothing going wrong the way takes {words.counted(planned, 'day')}."]
    explanation += [*(warning.detail for warning in warnings), *map(_tell, (first, *other))]
    return Forecast(
        **{name: getattr(first, name) for name in Outlook.__dataclass_fields__},
        summary=_sum_up(first, warnings),
        explanation=explanation,
        seed=series[0].seed,
        planned_days=planned,
        warnings=warnings,
        comparison=other[0] if other else None,
    )


def _sum_up(outlook: Outlook, warnings: list[PlanWarning]) -> str:
    # Past this share, the ninetieth percentile is only the day on which trials were given up.
    if outlook.unfinished_probability >= 0.1:
        share = outlook.unfinished_probability
        return f"The party may never get there: {share:.0%} of trials were given up."
    days, rations = outlook.days, words.counted(outlook.rations.p90, "ration")
    # Hunger may have lengthened these trials, so that a fed party would need less.
    carry = f"carry {'up to ' if outlook.days_unfed.p90 > 1 else ''}{rations}"
    lines = [
        f"Expect {words.counted(days.p50, 'day')}, and no more than {days.p90} nine times in ten, "
        f"so {carry}. The party goes astray {outlook.lost_probability:.0%} of the time, "
        f"and has {outlook.encounters.mean:.1f} encounters on average."
    ]
    if outlook.hunger_probability:
        share = max(outlook.hunger_probability, 0.01)
        lines.append(f"With what it has, the food runs short {share:.0%} of the time.")
    if outlook.short_supplies_probability:
        share = max(outlook.short_supplies_probability, 0.01)
        lines.append(f"Its other supplies run short {share:.0%} of the time.")
    if outlook.bad_nights.p50:
        lines.append(f"Expect {words.counted(outlook.bad_nights.p50, 'night')} of bad sleep.")
    return " ".join([*lines, *(it.detail for it in warnings if it.code == "season_turns")])


def _tell(outlook: Outlook) -> str:
    return (
        f"{'Forced marching' if outlook.forced_march else 'Normal travel'}, played "
        f"{outlook.trials:,} times: {outlook.days.mean:.1f} days on average, give or take "
        f"{outlook.days.standard_error:.2f}; exhaustion reaches {outlook.exhaustion.mean:.1f}."
    )


def _outlook(series: Series, shares: list[list[Trial]]) -> Outlook:
    trials = list(pool_trials(series, shares))
    if not trials:
        raise Refusal("limit_reached", "Even one trial of this journey is too much work.")
    days = [it.days for it in trials]
    count, astray = len(trials), fmean([it.lost for it in trials])
    return Outlook(
        forced_march=series.how.forced_march,
        trials=count,
        days=_spread(days),
        distribution=[Share(day, times / count) for day, times in sorted(Counter(days).items())],
        lost_probability=astray,
        lost_standard_error=sqrt(astray * (1 - astray) / count),
        encounters=_spread([it.encounters for it in trials]),
        exhaustion=_spread([it.exhaustion for it in trials]),
        rations=_spread([it.rations for it in trials]),
        hunger_probability=fmean([it.hungry for it in trials]),
        short_supplies_probability=fmean([it.ran_short for it in trials]),
        days_unfed=_spread([it.days_unfed for it in trials]),
        bad_nights=_spread([it.bad_nights for it in trials]),
        unfinished_probability=1 - fmean([it.arrived for it in trials]),
    )


def _spread(values: Sequence[int]) -> Spread:
    ordered, count = sorted(values), len(values)
    # `statistics.stdev` works in fractions, and is ten times as slow.
    scatter = count * sum(map(mul, values, values)) - sum(values) ** 2
    error = sqrt(scatter / (count - 1)) / count if count > 1 else 0.0
    p50, p90 = (ordered[ceil(count * share) - 1] for share in (0.5, 0.9))
    return Spread(fmean(ordered), error, p50, p90)
