"""Playing one journey many times, by the same rules as any command."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, takewhile, zip_longest
from typing import NamedTuple

from hexmarch.dice.purposes import Purpose
from hexmarch.dice.rolls import TrialDice
from hexmarch.errors import Refusal
from hexmarch.expedition.events.effects import Tired
from hexmarch.expedition.events.march import DayStarted
from hexmarch.expedition.events.night import DayEnded, Slept
from hexmarch.expedition.events.secret import Encountered, LostChecked
from hexmarch.expedition.model.orders import Marching
from hexmarch.expedition.model.state import State
from hexmarch.expedition.model.world import World
from hexmarch.expedition.planning.larder import Larder
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.procedures.march.journey import Journey
from hexmarch.expedition.turn import Turn, rehearsal

_WORK_A_DAY = 25
"""The steps and rolls allowed for each day of a trial. An ordinary day takes under half."""
_ROWS_A_ROLL = 200
"""To look through this many rows of a table is as much work as a roll."""
_THINGS_A_STEP = 8
"""To see to this many members, timers or hexes in sight is as much work as a step."""


class Series(NamedTuple):
    """The settings for a run of trials of one journey, all under the same orders."""

    goal: str
    how: Marching
    seed: str
    trials: int
    max_days: int
    """The days after which a trial is given up."""
    days_allowed: int
    """The most days that all of the trials together may play."""


class Trial(NamedTuple):
    """What came of one trial."""

    days: int = 0
    lost: bool = False
    encounters: int = 0
    exhaustion: int = 0
    rations: int = 0
    hungry: bool = False
    ran_short: bool = False
    """The party ran short of a supply other than food."""
    days_unfed: int = 0
    bad_nights: int = 0
    arrived: bool = True
    work: int = 0


class _TooMuchWork(Exception):
    pass


class _MeteredDice(TrialDice):
    """Dice that stop a trial when its work runs out, as house rules can make one day very long."""

    __slots__ = ("_work_a_roll", "work_left")

    def __init__(self, seed: str, work_left: int, work_a_roll: int) -> None:
        super().__init__(seed)
        self.work_left, self._work_a_roll = work_left, work_a_roll

    def roll(self, purpose: Purpose, dice: str, worth: Sequence[int] = ()) -> int:
        self.work_left -= self._work_a_roll
        if self.work_left < 0:
            raise _TooMuchWork
        return TrialDice.roll(self, purpose, dice, worth)


def play_trials(
    world: World, state: State, series: Series, share: int = 0, shares: int = 1
) -> list[Trial]:
    """Every `shares`th trial, from number `share`, for `pool_trials`. Refused with `no_route`.

    Each trial has dice of its own, so it goes the same way whichever share it falls in.
    """
    numbers = range(share, series.trials, shares)
    if state.truth.position == series.goal:
        return [Trial()] * len(numbers)
    with rehearsal(world, state, TrialDice(series.seed)) as start:
        journey = Journey(start, series.goal, series.how)
    longest = max((len(table.rows) for table in world.land.referees_tables), default=0)
    trials: list[Trial] = []
    days_left, work_left = series.days_allowed, series.days_allowed * _WORK_A_DAY
    with suppress(_TooMuchWork):
        for number in numbers:
            if days_left <= 0:
                break
            dice = _MeteredDice(f"{series.seed} {number}", work_left, 1 + longest // _ROWS_A_ROLL)
            with rehearsal(world, state, dice) as turn:
                trial = _play(turn, journey, dice, series.max_days)
            trials.append(trial._replace(work=work_left - dice.work_left))
            days_left, work_left = days_left - trial.days, dice.work_left
    return trials


def pool_trials(series: Series, shares: Sequence[list[Trial]]) -> Iterator[Trial]:
    """The trials of all the shares in order, as far as the work allowed covers."""
    days_left, work_left = series.days_allowed, series.days_allowed * _WORK_A_DAY
    for trial in takewhile(bool, chain(*zip_longest(*shares))):
        if days_left <= 0 or (work_left := work_left - trial.work) < 0:
            return
        days_left -= trial.days
        yield trial


def _play(turn: Turn, journey: Journey, dice: _MeteredDice, max_days: int) -> Trial:
    """Play one trial. A night that had begun is finished first, and left out of the figures."""
    finish_night(turn)
    turn.referee_events.clear()
    known, truth, larder = turn.known, turn.truth, Larder(turn)
    in_sight = 3 * known.sight * (known.sight + 1)
    things = len(known.party.members) + len(known.timers) + len(truth.timers) + in_sight
    first_day, work_a_step = known.day, 1 + things // _THINGS_A_STEP
    level = known.exhaustion(turn.rules, known.day_kind) if known.today else 0
    try:
        for _ in journey.march(turn):
            dice.work_left -= work_a_step
            if dice.work_left < 0:
                raise _TooMuchWork
            if truth.position == journey.goal or known.day >= first_day + max_days:
                break
            if "death" in turn.interruptions:
                break
            turn.interruptions.clear()
    except Refusal as refusal:
        # A party can stray to where no way leads on. That trial is given up.
        if refusal.code != "no_route":
            raise

    lost, ran_short, encounters, worst, unfed, bad_nights = False, False, 0, 0, 0, 0
    for event in turn.referee_events:
        if type(event) is DayStarted:
            level = event.exhaustion
        elif type(event) is DayEnded:
            worst, level = worst if event.rested else max(worst, level), 0
            unfed, ran_short = max(unfed, event.days_unfed), ran_short or bool(event.short_of)
        elif type(event) is Tired:
            worst = max([worst, *(it.exhaustion for it in event.members)])
        elif type(event) is LostChecked:
            lost = lost or event.lost
        elif type(event) is Encountered:
            encounters += 1
        elif type(event) is Slept:
            bad_nights += not all(sleeper.good_night for sleeper in event.members)
    return Trial(
        days=known.day - first_day + 1,
        lost=lost,
        encounters=encounters,
        exhaustion=max(worst, level),
        rations=(rations := larder.needed_on_arrival()),
        hungry=rations > larder.held,
        ran_short=ran_short,
        days_unfed=unfed,
        bad_nights=bad_nights,
        arrived=truth.position == journey.goal,
    )
