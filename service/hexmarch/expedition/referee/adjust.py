"""The referee's overrides."""

from dataclasses import replace
from typing import Annotated

from hexmarch import limits
from hexmarch.atlas.grid import HexId, face_toward
from hexmarch.dice.rolls import Rolling
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.events.records import Revealed
from hexmarch.expedition.events.secret import Adjusted
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.model.state import Progress, Secrecy
from hexmarch.expedition.playing import resume_play
from hexmarch.expedition.procedures.company.whereabouts import look_for_company, publish_whereabouts
from hexmarch.expedition.procedures.day.dates import (
    renumber_day,
    set_date,
    set_for_the_campaign,
    stated_date,
)
from hexmarch.expedition.procedures.day.morning import begin_day
from hexmarch.expedition.procedures.day.phases import finish_night
from hexmarch.expedition.procedures.day.weather import weather_of_the_day
from hexmarch.expedition.procedures.effects import apply_effects
from hexmarch.expedition.procedures.march.bearings import aim, regain_bearings, stray
from hexmarch.expedition.procedures.march.charting import (
    chart,
    leave_footstep,
    look_round,
    name_terrain,
    unread,
)
from hexmarch.expedition.procedures.march.sight import see_the_country
from hexmarch.expedition.procedures.march.ways import exits_seen, footing_of
from hexmarch.expedition.procedures.party.changes import slow_down
from hexmarch.expedition.procedures.party.conditions import set_exhaustion, set_for_everyone
from hexmarch.expedition.procedures.party.provisions import set_rations
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Flag, Input, Season, Text, Whole
from hexmarch.rules.calendar import Date
from hexmarch.rules.sight import Sight
from hexmarch.rules.terrain import Pips
from hexmarch.rules.weather import Weather
from hexmarch.travel.fatigue import MountCondition
from hexmarch.travel.party import Rations


class StatedProgress(Input):
    """Credit toward a hex next to the believed position."""

    toward: HexId | None = None
    paid: Annotated[int, Whole(1, limits.COST)]


class Adjust(Rolling):
    """The referee's override. What is left out stays as it is."""

    reason: Text
    """Why the adjustment is made. It is logged for the referee only."""
    position: HexId | None = None
    """The true position. A party that is not lost knows where it has been put."""
    believed_position: HexId | None = None
    """If this differs from the true position, the party is lost."""
    lost: Flag | None = None
    """False gives the party its bearings."""
    travel_points: Annotated[int, Whole(0, limits.COST)] | None = None
    """The travel points remaining today. Setting them starts the day if need be."""
    progress: StatedProgress | None = None
    """The points already paid toward the next hex. Null takes that credit away."""
    rations: Rations | None = None
    """How many rations the party has. Null stops tracking them."""
    days_unfed: Annotated[int, Whole(0, 1000)] | None = None
    """Sets every member's days without food, as `exhaustion` sets every member's level."""
    exhaustion: Pips | None = None
    mount_exhaustion: Pips | None = None
    """The mounts' total level, which never goes below that from their forced marches."""
    weather: Weather | None = None
    """Changes what is seen and rolled from now on, but not today's points. Any new `effects` are
    carried out. It starts the day if need be."""
    day: Annotated[int, Whole(1, 1_000_000)] | None = None
    """Renumbers today, and the date moves with it. Nothing is eaten, and no timer counts down."""
    date: Date | None = None
    """Today's date. The season follows, and no time passes. Null stops keeping the date. `date`,
    `season` and `weather` hold for the whole campaign."""
    season: Season | None = None
    """The season. In a session with a date, it lasts until the calendar's next change of season."""
    secrecy: Secrecy | None = None
    sight: Sight | None = None
    """How many hexes off this party sees the country, from the next hex that it enters."""
    allow_hex: HexId | None = None
    """Lets the party enter this hex once, whatever bars it."""
    goal: None = None
    """Null drops a paused journey."""
    players_may_order: Flag | None = None


def handle_adjust(turn: Turn, command: Adjust) -> None:
    """Apply each override that is given. Refuses ones that contradict the rules or each other."""
    known, truth, given = turn.known, turn.truth, command.model_fields_set
    if not command.reason.strip():
        raise Invalid("An adjustment needs a reason.", "/reason")
    if command.travel_points is not None and not finish_night(turn):
        return
    stated = given - {"reason", *Rolling.model_fields}
    resume_play(turn)
    _set_time(turn, command)
    turn.record(Adjusted(command.reason, [name for name in Adjust.model_fields if name in stated]))
    if command.players_may_order is not None:
        known.players_may_order = command.players_may_order
    if "goal" in given:
        known.goal = truth.journey = None
    turn.dice.set_day(known.day, truth.today.thrown)
    known.sight = known.sight if command.sight is None else command.sight
    truth.secrecy = command.secrecy or truth.secrecy
    truth.open_hex = command.allow_hex or truth.open_hex
    _set_position(turn, command)
    if command.weather:
        _set_weather(turn, command.weather)
    if command.travel_points is not None:
        today = begin_day(turn)
        today.remaining, today.staying = command.travel_points, False
    if "progress" in given:
        _set_progress(turn, command.progress)
    if "rations" in given:
        set_rations(turn, command.rations)
    if command.days_unfed is not None:
        old_points = known.normal_points(turn.rules)
        set_for_everyone(turn, days_unfed=command.days_unfed)
        if command.travel_points is None:
            slow_down(turn, old_points)
    if command.mount_exhaustion is not None:
        _set_mount_exhaustion(turn, command.mount_exhaustion)
    if command.exhaustion is not None:
        old_points = known.normal_points(turn.rules)
        set_exhaustion(turn, command.exhaustion)
        if command.travel_points is None:
            slow_down(turn, old_points)


def _set_mount_exhaustion(turn: Turn, level: int) -> None:
    def strained(own: MountCondition) -> MountCondition:
        from_marches = own.march_levels(turn.rules, turn.known.day_kind)
        return replace(own, strain=max(level - from_marches, 0))

    turn.known.change_herd(strained)


def _set_time(turn: Turn, command: Adjust) -> None:
    known, has_date = turn.known, "date" in command.model_fields_set
    if command.day:
        renumber_day(turn, command.day)
        publish_whereabouts(turn)
        if today := known.today:
            today.weather = weather_of_the_day(turn, today.weather)
    if has_date:
        set_date(turn.rules, known, command.date and stated_date(turn.rules, command.date))
    if has_date or command.season:
        known.season = turn.rules.season(command.season or known.season)
        set_for_the_campaign(turn, is_new_date=command.date is not None)


def _set_weather(turn: Turn, weather: Weather) -> None:
    world, day = turn.world, step_key(turn.known.day)
    if world.other_parties:
        world.land.stated_weather.put(day, weather)
    today = begin_day(turn, weather=weather)
    is_new, today.weather = weather.effects != today.weather.effects, weather
    if is_new:
        apply_effects(turn, weather.effects)
    world.weather.put(day, weather)


def _set_position(turn: Turn, command: Adjust) -> None:
    known, truth = turn.known, turn.truth
    true = command.position or truth.position
    astray = truth.lost or command.lost
    believed = command.believed_position or (known.position if astray else true)
    if command.lost is False and command.believed_position not in (None, true):
        raise Invalid("A party that is not lost knows its true position.", "/believed_position")
    if command.lost is False or (command.believed_position == true and not command.lost):
        regain_bearings(turn, put_at=None if true == truth.position else true)
        believed = true
    elif command.lost or believed != true:
        stray(turn)
    if (true, believed) == (truth.position, known.position):
        return

    noticed = believed != known.position
    name_terrain(turn, true, turn.here()[1].terrain, assumed=True)
    if noticed:
        known.progress, known.tasks_paid, known.on_road = None, {}, False
        truth.today.slow_tasks = {}
        known.landed_from, known.route_surplus, truth.way = None, 0, "wild"
    # A party that is moved without noticing still sees what it saw.
    truth.false_exits = None if noticed else exits_seen(turn, footing_of(turn))
    truth.in_the_wilds, truth.vantage = not noticed, False
    truth.position, known.position = true, believed
    aim(turn)
    leave_footstep(turn, unnoticed=not noticed)
    if noticed:
        seen = look_round(turn, true)
        if description := unread(turn, seen):
            turn.record(Revealed("description", true, description))
            turn.show(Revealed("description", believed, description))
        chart(turn, seen)
        see_the_country(turn, is_dim=known.after_dark)
    look_for_company(turn, camped=False)


def _set_progress(turn: Turn, stated: StatedProgress | None) -> None:
    position = turn.known.position
    if stated and stated.toward and face_toward(turn.atlas.layout, position, stated.toward) is None:
        raise Refusal("not_adjacent", f"{stated.toward} is not next to {position}.")
    turn.known.progress = Progress(stated.toward, stated.paid) if stated else None
    turn.truth.today.slow_progress = 0
    aim(turn)
