"""Making one party of two."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.expedition.events.company import Merged
from hexmarch.expedition.events.records import Undone
from hexmarch.expedition.model.chart import Correction
from hexmarch.expedition.model.day import Today
from hexmarch.expedition.model.left_behind import LeftBehind
from hexmarch.expedition.model.state import Joint, Knowledge, State, Timer
from hexmarch.expedition.model.world import OtherParty
from hexmarch.expedition.procedures.company.common_map import copy_sighting
from hexmarch.expedition.procedures.march.bearings import regain_bearings
from hexmarch.expedition.procedures.march.charting import correction_at, find, hear_of, merged
from hexmarch.expedition.procedures.party.leaving import give_up
from hexmarch.expedition.referee.undo import require_playable
from hexmarch.expedition.turn import Turn
from hexmarch.fields import Input, Name
from hexmarch.travel.fatigue import Fatigue
from hexmarch.travel.joining import one_party
from hexmarch.travel.points import allowance

_POOLED: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(["pace", "remaining", "galloping"], min),
    **dict.fromkeys(["spent", "minutes", "travelled", "set_out", "forced_march"], max),
    **dict.fromkeys(["foraged", "staying", "no_rest"], max),
    **dict.fromkeys(["weather", "phase", "camp", "camp_settled", "fire", "cheer"], lambda a, _: a),
    "pushed": lambda ours, theirs: ours or theirs,
    "fell_after": lambda *falls: min((it for it in falls if it is not None), default=None),
}
"""How each field of `Today` is made from those of the two halves, this party's first."""


class MergeOrder(Input):
    """The party to take in."""

    session: Name
    """The other party's session id. That session ends, and its logs stay readable."""


def handle_merge(turn: Turn, other: OtherParty) -> None:
    """Take in the other party. Refused with `not_together` or `limit_reached`."""
    known, truth, theirs = turn.known, turn.truth, other.state
    _require_together(turn.state, theirs)
    truth.joint = Joint("merge", theirs.truth.number)
    turn.announce(Merged(party=theirs.known.party.name, into=known.party.name, session=other.id))
    if not theirs.truth.lost:
        regain_bearings(turn)
    _pool_maps(turn, other)
    _pool_things_left(turn, theirs)
    _pool_the_day(turn, theirs)
    known.waiting = known.players_may_order and (known.waiting or theirs.known.waiting)
    whose = theirs.known.party.name
    known.timers = _timers(known.timers, theirs.known.timers, whose)
    truth.timers = _timers(truth.timers, theirs.truth.timers, whose)
    if len(known.timers) + len(truth.timers) > limits.TIMERS:
        raise Refusal("limit_reached", "Together they would have too many timers.")


def handle_end(turn: Turn, why: Merged | Undone) -> None:
    """End a party that has been merged into another, or whose split has been undone."""
    turn.is_own_doing, turn.known.ended = False, True
    turn.announce(why)


def handle_revive(turn: Turn, _: None) -> None:
    """Bring back a party whose merge has been undone. Refused with `built_on`."""
    turn.is_own_doing, turn.known.ended = False, False
    require_playable(turn, {"chart": turn.world.players.chart.all()})
    turn.announce(Undone("the merging of the parties"))


def _require_together(ours: State, theirs: State) -> None:
    if ours.known.day != theirs.known.day:
        reason = f"This one is at day {ours.known.day}, and the other at day {theirs.known.day}."
    elif ours.truth.position != theirs.truth.position:
        reason = f"This one is at {ours.truth.position}, and the other at {theirs.truth.position}."
    elif ours.known.in_camp or theirs.known.in_camp:
        reason = "An encounter has paused the night of one. End the day of both first."
    else:
        return
    raise Refusal("not_together", "The parties are not together.", reason)


def _pool_maps(turn: Turn, other: OtherParty) -> None:
    """Add the other party's map and notes. If both are lost, its mistakes are copied too."""
    world, theirs = turn.world, other.world
    drawn, corrections = theirs.players.chart.all(), theirs.corrections.all()
    for id, names in theirs.found.all().items():
        find(turn, id, list(names))
    for id in sorted(drawn.keys() | corrections.keys()):
        right, before = correction_at(turn, id), world.players.chart.get(id)
        if not (id in corrections and turn.truth.lost):
            if seen := corrections[id].sighting if id in corrections else drawn[id]:
                copy_sighting(turn, id, seen)
        else:
            true = corrections[id].sighting
            pooled = merged(right.sighting, true) if true else right.sighting
            mapped = right.mapped_before or corrections[id].mapped_before
            world.corrections.put(id, Correction(pooled, mapped))
            turn.truth.also_wrong += (id,)
            if id in drawn:
                world.players.chart.put(id, merged(before, drawn[id]))
        if correction_at(turn, id).sighting != right.sighting:
            hear_of(turn, id)
    for id, note in theirs.players.notes.all().items():
        world.players.notes.put(id, _both_notes(world.players.notes.get(id), note))


def _both_notes(ours: str | None, theirs: str) -> str:
    if ours is None or ours in theirs:
        return theirs
    return ours if theirs in ours else f"{ours}\n{theirs}"[: limits.TEXT_LENGTH]


def _pool_things_left(turn: Turn, theirs: State) -> None:
    known, truth, true_hexes = turn.known, turn.truth, dict(theirs.truth.misplaced)
    things = list(theirs.known.left_behind)
    if known.party.vehicle and (spare := theirs.known.party.vehicle):
        things.append(LeftBehind(0, "vehicle", known.position, known.days_out, vehicle=spare))
        true_hexes[0] = truth.position
    for left in things:
        known.things_left += 1
        true = true_hexes.get(left.number, left.hex)
        hex = left.hex if truth.lost else true
        known.left_behind += (replace(left, number=known.things_left, hex=hex),)
        truth.misplaced += ((known.things_left, true),) if hex != true else ()
    give_up(turn, ())


def _pool_the_day(turn: Turn, other: State) -> None:
    """Combine the two parties' day, members and supplies. The fewer travel points are kept."""
    rules, known, theirs = turn.rules, turn.known, other.known
    sides = replace(known), theirs
    if theirs.today and not known.today:
        known.today = theirs.today
        turn.truth.today.halfway_checked = other.truth.today.halfway_checked
        turn.truth.today.checks_due = other.truth.today.checks_due
    if known.today:
        known.today = _one_day(*(side.today or _not_yet_begun(turn, side) for side in sides))

    party, ours_first = one_party(rules, known.party, theirs.party)
    known.party = party
    known.fatigue = _wearier(known.fatigue, theirs.fatigue)
    known.set_conditions(
        [
            known.fatigue.at_level(
                rules, known.day_kind, own, side.fatigue.level(rules, side.day_kind, own)
            )
            for side in (sides if ours_first else sides[::-1])
            for own in side.members_conditions()
        ]
    )
    _pool_supplies(known, sides[0], theirs)


def _not_yet_begun(turn: Turn, side: Knowledge) -> Today:
    """A fresh day for the party that has not started it, with the other party's weather."""
    weather, pace = turn.today.weather, side.normal_points(turn.rules)
    points = allowance(turn.rules, pace, forced_march=False, impeded=weather.impeded)
    return replace(turn.today, pace=pace, remaining=points, galloping=False)


def _one_day(ours: Today, theirs: Today) -> Today:
    """Combine two parties' days. A field of `Today` with no rule in `_POOLED` is a KeyError."""
    names = Today.__match_args__
    return Today(*(_POOLED[it](getattr(ours, it), getattr(theirs, it)) for it in names))


def _pool_supplies(known: Knowledge, ours: Knowledge, theirs: Knowledge) -> None:
    if theirs.rations is not None:
        known.rations = (ours.rations or 0) + theirs.rations
    if (known.rations or 0) > limits.RATIONS:
        raise Refusal("limit_reached", "Together they would have too many rations.")
    known.mount_strain = max(ours.mount_strain, theirs.mount_strain)
    known.pushed_yesterday |= theirs.pushed_yesterday
    if not ours.party.vehicle:
        known.landed_from = theirs.landed_from


def _wearier(ours: Fatigue, theirs: Fatigue) -> Fatigue:
    """The worse of each figure, so that the next rest falls due when either party needs it."""
    return Fatigue(
        days=max(ours.days, theirs.days),
        marches=max(ours.marches, theirs.marches),
        repeated_marches=max(ours.repeated_marches, theirs.repeated_marches),
        marched_yesterday=ours.marched_yesterday or theirs.marched_yesterday,
    )


def _timers(ours: tuple[Timer, ...], theirs: tuple[Timer, ...], whose: str) -> tuple[Timer, ...]:
    """Both parties' timers. Identical ones, as a split makes, are kept only once."""
    names = {timer.name for timer in ours}
    return ours + tuple(
        replace(it, name=f"{it.name[:130]} ({whose[:60]})") if it.name in names else it
        for it in theirs
        if it not in ours
    )
