"""The morning: the pace and the day's travel points."""

from dataclasses import replace

from hexmarch.errors import Refusal
from hexmarch.expedition.events.march import DayStarted, ForcedMarchDeclared, MountsPushed
from hexmarch.expedition.model.day import Today
from hexmarch.expedition.procedures.day.due import fall_due
from hexmarch.expedition.procedures.day.encounter_checks import make_checks
from hexmarch.expedition.procedures.day.weather import weather_of_the_day
from hexmarch.expedition.procedures.effects import apply_effects
from hexmarch.expedition.procedures.march.ways import exits_seen, footing_of
from hexmarch.expedition.procedures.party.conditions import usual_points
from hexmarch.expedition.turn import Turn
from hexmarch.rules.weather import Weather
from hexmarch.travel import mounts
from hexmarch.travel.fatigue import DayKind
from hexmarch.travel.offers import idle
from hexmarch.travel.paces import chosen_pace
from hexmarch.travel.points import allowance


def choose_pace(turn: Turn, pace: str | None) -> None:
    """Keep to one of the ruleset's paces from now on. Refuses any other."""
    turn.pace = chosen_pace(turn.rules, pace)
    if turn.pace and turn.known.phase == "march":
        turn.today.chosen_pace = turn.pace


def begin_day(
    turn: Turn,
    forced_march: bool = False,
    weather: Weather | None = None,
    pace: str | None = None,
    *,
    resting: bool = False,
) -> Today:
    """Play the morning unless it is past, and return the day. Refuses a `pace` with `cannot_push`.

    `resting` is for a day that is known to be without travel.
    """
    known = turn.known
    if known.today:
        return known.today
    normal = _pushed_points(turn, pace) if pace else usual_points(turn)
    weather = weather_of_the_day(turn, weather)
    kind: DayKind = "forced_march" if forced_march else "travel"
    exhaustion = known.exhaustion(turn.rules, "rest" if resting else kind)
    known.today = today = Today(
        weather,
        pace=normal,
        remaining=0,
        forced_march=forced_march,
        pushed=pace,
        chosen_pace=turn.pace,
        galloping=bool(pace),
        resting=resting,
    )
    pushed = _push_mounts(turn, pace) if pace else None
    today.remaining = _allowance(turn, forced_march)
    is_unfed = bool(known.days_unfed and turn.rules.hunger)
    turn.announce(
        DayStarted(
            weather=weather,
            travel_points=today.remaining,
            forced_march=forced_march,
            pace=pace or (None if resting or turn.conveyance().boat else turn.conveyance().pace),
            exhaustion=exhaustion,
            resting=resting,
            slowed_by_hunger=is_unfed and not pace and normal < turn.fed_points(),
        )
    )
    if pushed:
        turn.announce(pushed)
    apply_effects(turn, weather.effects)
    if not resting or turn.rules.meeting.on_rest_days:
        fall_due(turn, "start")
        make_checks(turn)
    return today


def _allowance(turn: Turn, forced_march: bool) -> int:
    today = turn.today
    points = allowance(turn.rules, today.pace, forced_march, today.weather.impeded)
    return mounts.ride_limit(turn.rules, today.fell_after, forced_march, points)


def _pushed_points(turn: Turn, pace: str) -> int:
    rules, party = turn.rules, turn.known.party
    points = mounts.pushed_points(rules, (mount.kind for mount in party.mounts), pace)
    mounts.require_all_riding(not mounts.all_ride(party), party.vehicle)
    exits = exits_seen(turn, footing_of(turn))
    by_road = any(exit.kind != "river" and rules.routes[exit.kind].gallop for exit in exits)
    if not (turn.here()[1].gallop or by_road or turn.known.on_road):
        raise Refusal("cannot_push", "Mounts can be pushed only in light terrain or on a road.")
    return points


def _push_mounts(turn: Turn, pace: str) -> MountsPushed:
    rules, known, today = turn.rules, turn.known, turn.today
    known.change_herd(
        lambda own: replace(
            own,
            strain=own.strain + mounts.strain_added(rules, pace, own.pushed_yesterday),
            pushed_today=True,
        )
    )
    levels = {name: own.level(rules, today.kind) for name, own in known.mounts_conditions().items()}
    results = [
        mounts.push(rules, mount, pace, today.pace, levels[mount.name or ""], turn.dice)
        for mount in known.party.mounts
    ]
    falls = [result.points_covered for result in results if result.points_covered is not None]
    today.fell_after = min(falls, default=None)
    known.party = mounts.with_hit_points(known.party, [result.hp for result in results])
    return MountsPushed(pace, max(levels.values()), results)


def forced_march_refusal(turn: Turn) -> Refusal | None:
    """Why today cannot be made a forced march, or None if it can."""
    rules, today = turn.rules, turn.known.today
    if not rules.has_forced_march:
        return idle(rules, "forced_march", "forced march", "/forced_march")
    if today and today.forced_march:
        return Refusal("already_forced", "The party is already on a forced march today.")
    if rules.exhaustion.bars_forced_march and (level := turn.known.exhaustion(rules, "travel")):
        tired = rules.wording.tired(level)
        return Refusal("too_tired", f"The party cannot force the march while anyone is {tired}.")
    if today is None:
        return None
    if today.worked and rules.points.forced_march_only_travels:
        return Refusal("only_travel", "A forced march needs a day that is given only to travel.")
    if today.staying:
        return Refusal("no_points_left", "The party has given the whole day to finding food.")
    if today.pushed:
        return Refusal(
            "cannot_push", "Once the mounts are pushed it is too late for a forced march."
        )
    if today.travelled and not rules.points.late_forced_march:
        return Refusal("already_travelled", "A forced march must be declared before setting out.")
    return None


def force_the_march(turn: Turn) -> None:
    """Add a forced march's bonus to a day that has started, or raise `forced_march_refusal`."""
    if refusal := forced_march_refusal(turn):
        raise refusal
    today, bonus = turn.today, _allowance(turn, True) - _allowance(turn, False)
    today.forced_march = True
    turn.known.fall_in()
    today.remaining += bonus
    turn.announce(ForcedMarchDeclared(bonus, today.remaining))
