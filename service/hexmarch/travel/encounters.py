"""Encounters: when checks fall due, and how a meeting begins."""

from dataclasses import dataclass
from typing import Annotated, Literal

from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.atlas.tables import EncounterKind, Table, Use
from hexmarch.dice.checks import AnyCheck
from hexmarch.dice.purposes import Purpose, RollNeeded
from hexmarch.dice.rolls import Dice
from hexmarch.fields import ONLY_IF_SET, Flag, Input, Output, look_up
from hexmarch.rules.effects import Effects
from hexmarch.rules.encounters import DistanceUnit, Hazard
from hexmarch.rules.lookup import Lookup
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way


class StatedSurprise(Input):
    """The referee's word on who is surprised. A side left out is rolled for."""

    party: Flag | None = None
    foes: Flag | None = None


@dataclass(slots=True)
class Surprise(Output):
    """Who is surprised."""

    party: bool
    foes: bool
    free_segments: Annotated[int | None, ONLY_IF_SET] = None
    """Segments in which one side acts alone. Only in rules that have them, as `dungeon_hours`."""
    free_side: Annotated[Literal["party", "foes"] | None, ONLY_IF_SET] = None
    """Who has the free segments, if anyone."""


@dataclass(slots=True)
class Distance(Output):
    """How far apart the sides are."""

    value: int
    unit: DistanceUnit
    feet: int


@dataclass(slots=True)
class Reaction(Output):
    """How those met take to the party."""

    total: int
    attitude: str


@dataclass(slots=True)
class Met(Output):
    """What is met."""

    text: str
    kind: EncounterKind | None
    table: str
    secret: Annotated[str | None, ONLY_IF_SET] = None
    """The table's notes for the referee. Players are never given them."""
    effects: Annotated[Effects | None, ONLY_IF_SET] = None
    """What the rows do to the party, as they are written. A session carries that out."""


@dataclass(slots=True)
class Encounter(Output):
    """A meeting, ready to run."""

    time: str
    what: Met
    surprise: Surprise | None = None
    """`surprise`, `distance` and `reaction` are null for an event or a hazard, and in rules that
    do not roll them."""
    distance: Distance | None = None
    reaction: Reaction | None = None
    """How those met take to the party. Null for an event, a hazard or the quarry of a hunt."""
    confrontation: Annotated[bool | None, ONLY_IF_SET] = None
    """Whether the sides begin face to face. Only in rules that say, such as `dungeon_hours`."""


def encounter_chance(
    rules: Ruleset, ground: Ground, population: str | None, way: Way = "wild"
) -> AnyCheck | None:
    """One check, by terrain or by population; None if there is none. Refuses an unknown one."""
    if not (meeting := rules.encounters):
        return None
    check = ground.encounter
    if meeting.populations and (population := population or meeting.default_population):
        by_population = look_up(meeting.populations, population, "population", "/population")
        if meeting.chance_by == "population" and not meeting.hazards:
            check = by_population.with_pips(ground.own_encounter_pips)
    if check and way != "wild" and way in meeting.on_routes:
        return check.shifted(meeting.on_routes[way])
    return check


def how_many_are_met(rules: Ruleset, check: AnyCheck, dice: Dice) -> int:
    """Make one check for encounters."""
    if not rules.meeting.two_on_highest:
        return dice.check("encounter", check)
    came_up, _, is_highest = dice.attempt("encounter", check)
    return came_up and 1 + is_highest


def roll_hazard(hazards: Lookup[Hazard], dice: Dice) -> Hazard:
    rows = hazards.by_total
    return rows[dice.risk("hazard", hazards.dice, lambda total: _harm(rows[total]))]


def _harm(hazard: Hazard) -> tuple[int, bool, bool]:
    """An encounter ranks below any row that sets the party back, since no plan allows for it."""
    setback = hazard.effects.harm if hazard.effects else 0
    return setback, hazard.kind == "encounter", hazard.kind != "nothing"


def is_due(rules: Ruleset, time: str, ground: Ground, creatures: int) -> bool:
    """Whether a party of this many creatures is checked at `time` on `ground`."""
    return (
        rules.meeting.due == "always"
        or time in rules.kinds[ground.kind].times
        or creatures > rules.meeting.large_party
    )


def approach(
    rules: Ruleset,
    ground: Ground,
    dice: Dice,
    poor_visibility: bool = False,
    stated: StatedSurprise | None = None,
) -> tuple[Surprise | None, Distance | None]:
    """Who is surprised, and how far apart the sides are."""
    party = _surprise_value(rules, dice, "surprise_party", stated.party if stated else None)
    foes = _surprise_value(rules, dice, "surprise_foes", stated.foes if stated else None)
    if not (how := rules.meeting.distance):
        return surprise_of(rules, party, foes), None
    notation = (
        (party and foes and how.both_surprised_dice)
        or ((party or foes) and how.either_surprised_dice)
        or ground.distance
        or how.dice
    )
    worth = rules.kinds[ground.kind].distance_faces if how.by_kind else ()
    value = dice.roll("distance", notation, worth) * how.multiplier
    value = max(value - (max(party, foes) if how.surprise_segments else 0), 0)
    if poor_visibility and how.halved_in_poor_visibility:
        value //= 2
    return surprise_of(rules, party, foes), Distance(value, how.unit, value * how.feet_per_unit)


def surprise_of(rules: Ruleset, party: int, foes: int) -> Surprise | None:
    """Who is surprised, given each side's surprise die, which is 0 if it is not surprised."""
    if not rules.meeting.surprise:
        return None
    if not ((how := rules.meeting.distance) and how.surprise_segments):
        return Surprise(party > 0, foes > 0)
    if party == foes:
        return Surprise(party > 0, foes > 0, 0)
    return Surprise(party > 0, foes > 0, abs(party - foes), "party" if foes > party else "foes")


def _surprise_value(rules: Ruleset, dice: Dice, purpose: Purpose, stated: bool | None) -> int:
    """The side's die if it is surprised, and otherwise 0."""
    if not (chance := rules.meeting.surprise):
        return 0
    if stated is not None:
        return rules.meeting.stated_surprise_value if stated else 0
    try:
        return dice.read(purpose, f"1d{chance.sides}", lambda face: face if face <= chance.x else 0)
    except RollNeeded as needed:
        raise needed.with_context(check=chance) from None


def what_is_met(
    tables: TableSet, use: Use, scene: Scene, dice: Dice, table: Table | None = None
) -> Met:
    """Roll on `table`, or else on the most specific one for `use` in `scene`."""
    purpose: Purpose = "mishap" if use == "mishap" else "table"
    drawn = (
        tables.roll(table, dice, scene=scene) if table else tables.draw(use, scene, dice, purpose)
    )
    assert drawn, "Hexmarch's own tables cover every use that is met"
    return Met(drawn.text, drawn.kind, drawn.table, drawn.secret, drawn.effects)


def meet(
    rules: Ruleset,
    tables: TableSet,
    scene: Scene,
    time: str,
    ground: Ground,
    dice: Dice,
    poor_visibility: bool = False,
    stated: StatedSurprise | None = None,
    table: Table | None = None,
) -> Encounter:
    """Roll what is met in `scene`, or on `table`, and how the meeting on `ground` begins."""
    what = what_is_met(tables, "encounter", scene, dice, table)
    if what.kind not in ("creature", "people", None):
        return Encounter(time, what)
    surprise, distance = approach(rules, ground, dice, poor_visibility, stated)
    return face_off(rules, time, what, surprise, distance, react(rules, dice))


def face_off(
    rules: Ruleset,
    time: str,
    what: Met,
    surprise: Surprise | None,
    distance: Distance | None,
    reaction: Reaction | None,
) -> Encounter:
    """Put an encounter with creatures or people together."""
    within = how.confrontation_within if (how := rules.meeting.distance) else None
    confrontation = None if within is None or not distance else distance.value <= within
    return Encounter(time, what, surprise, distance, reaction, confrontation)


def react(rules: Ruleset, dice: Dice) -> Reaction | None:
    if not (table := rules.meeting.reaction):
        return None
    total = dice.roll("reaction", table.dice)
    return Reaction(total, table.by_total[total])
