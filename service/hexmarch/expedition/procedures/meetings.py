"""Rolling up what is met, and telling each side what it may know of that."""

from dataclasses import replace

from hexmarch.atlas.rolling import Scene
from hexmarch.expedition.events.march import EncounterBegan, Mishap
from hexmarch.expedition.events.night import Watch
from hexmarch.expedition.events.secret import Cause, Encountered, MishapSuffered, NothingMet
from hexmarch.expedition.model.layers import step_key
from hexmarch.expedition.model.timers import DAY_MINUTES
from hexmarch.expedition.procedures.day.camping import is_unwatched, whose_watch
from hexmarch.expedition.procedures.day.clock import move_clock
from hexmarch.expedition.procedures.effects import apply_effects
from hexmarch.expedition.turn import Turn
from hexmarch.travel.encounters import Encounter, Met, StatedSurprise, meet, what_is_met

_UNSTATED = StatedSurprise()


def roll_encounter(
    turn: Turn,
    cause: Cause,
    time: str | None = None,
    scene: Scene | None = None,
    poor_visibility: bool = False,
) -> None:
    """Roll up an encounter and log it. By default it is by day, in the party's own hex."""
    rules, tables = turn.rules, turn.world.land.tables
    scene, time, ground = scene or turn.scene(), time or rules.daytime, turn.here()[1]
    poor_visibility = poor_visibility or turn.known.in_poor_visibility
    surprise = turn.surprise or _UNSTATED
    if scene.night and surprise.party is None and is_unwatched(turn):
        surprise = StatedSurprise(party=True, foes=surprise.foes)
    met = meet(rules, tables, scene, time, ground, turn.dice, poor_visibility, surprise)
    if met.what.kind == "nothing":
        _come_to_nothing(turn, met.what)
    else:
        record_meeting(
            turn, cause, met, scene.hex, whose_watch(turn, time) if scene.night else None
        )


def _come_to_nothing(turn: Turn, what: Met) -> None:
    turn.record(NothingMet(what))
    apply_effects(turn, what.effects)


def record_meeting(
    turn: Turn, cause: Cause, met: Encounter, hex: str | None = None, watch: Watch | None = None
) -> None:
    """Log an encounter for the referee, and tell the players as much as they may know."""
    if cause != "referee":
        _turn_the_clock(turn, met.time)
    number = _store_met(turn, met.what)
    turn.record(Encountered(number, hex or turn.truth.position, cause, met, watch))
    details = (
        replace(met, what=replace(met.what, secret=None, effects=None)) if turn.open_play else None
    )
    turn.show(_began(turn, met.time, watch, details, quarry=cause == "hunt"))
    turn.interruptions.append("encounter")
    apply_effects(turn, met.what.effects)


def roll_mishap(turn: Turn, time: str, scene: Scene) -> None:
    """Roll and log a failed lost check's mishap."""
    what = what_is_met(turn.world.land.tables, "mishap", scene, turn.dice)
    if what.kind == "nothing":
        _come_to_nothing(turn, what)
        return
    _turn_the_clock(turn, time)
    turn.record(MishapSuffered(_store_met(turn, what), what))
    # To name a mishap would tell the players that a lost check had failed.
    disguised = _began(turn, time, whose_watch(turn, time) if scene.night else None)
    turn.show(Mishap(what.text) if turn.open_play else disguised)
    turn.interruptions.append("mishap")
    apply_effects(turn, what.effects)


def _began(
    turn: Turn,
    time: str,
    watch: Watch | None,
    details: Encounter | None = None,
    *,
    quarry: bool = False,
) -> EncounterBegan:
    return EncounterBegan(
        time,
        details,
        quarry=quarry,
        settlement=turn.in_settlement,
        watch=watch,
        on_the_march=turn.known.phase == "march" and (turn.today.set_out or turn.in_darkness),
    )


def _store_met(turn: Turn, what: Met) -> int:
    turn.truth.encounters += 1
    turn.world.met.add(step_key(turn.truth.encounters), what.text)
    return turn.truth.encounters


def store_roll(turn: Turn, text: str) -> int:
    """Keep what a table gave the referee, and return the number by which it can be revealed."""
    turn.truth.rolled += 1
    turn.world.rolled.add(step_key(turn.truth.rolled), text)
    return turn.truth.rolled


def _turn_the_clock(turn: Turn, time: str) -> None:
    """Move the clock to a night encounter's time. Those with no hour are spread over the night."""
    today, hours = turn.today, turn.rules.points
    if today.phase == "dawn":
        times = turn.rules.times_at["end"]
        dusk = 60 * (hours.forced_day_hours if today.forced_march else hours.day_hours)
        place = times.index(time) + 1 if time in times else 1
        minutes = dusk + (DAY_MINUTES - dusk) * place // (max(len(times), 1) + 1)
        if (when := turn.rules.times.get(time)) and when.hour:
            minutes = min(60 * when.hour, DAY_MINUTES - 1)
        move_clock(turn, max(today.minutes, minutes))
