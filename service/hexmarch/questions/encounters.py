"""Encounter checks, and their exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from hexmarch.atlas.grid import HexId
from hexmarch.atlas.rolling import Scene, TableSet
from hexmarch.atlas.tables import Table, Tables
from hexmarch.dice.checks import AnyCheck, Chance, DiceCheck, unless_short
from hexmarch.dice.odds import Probability, exact_odds
from hexmarch.dice.rolls import Dice, Roll
from hexmarch.errors import Invalid
from hexmarch.fields import ONLY_IF_SET, Flag, Id, Name, Output, Season, Whole, look_up
from hexmarch.questions.base import (
    Question,
    Resolution,
    RolledResolution,
    Seeded,
    describe_faces,
    describe_roll,
    dice_for,
    memoized,
)
from hexmarch.rules.encounters import DistanceRules, DistanceUnit, Hazard
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way
from hexmarch.travel import words
from hexmarch.travel.encounters import (
    Encounter,
    Met,
    StatedSurprise,
    Surprise,
    approach,
    encounter_chance,
    how_many_are_met,
    is_due,
    meet,
    roll_hazard,
    what_is_met,
)
from hexmarch.travel.offers import idle, refuse_idle_fields
from hexmarch.travel.own_tables import checked_tables

TableChoice = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[Table, Tag("<table>")],
    Discriminator(lambda choice: "<table>" if isinstance(choice, dict | Table) else "<name>"),
]

_due: dict[Any, tuple[AnyCheck | None, list[str], str]] = {}
_RESULTS = "all quiet", "an encounter", "two encounters"
_distances: dict[Any, list[tuple[int, Fraction]]] = {}


class EncounterOddsQuestion(Question):
    """Where the party is, and which checks to make."""

    terrain: Name
    times: Annotated[list[Id], Field(min_length=1, max_length=24)] | None = None
    """The times to check. By default those that the ruleset marks `usual`, such as `day`."""
    route: Way = "wild"
    """The way that the party travels, which may change the chance, and chooses among `tables`."""
    population: Id | None = None
    party_size: Annotated[int, Whole(1, 1_000_000)] = 1
    """How many people and animals the party has. A large party is checked at every time."""
    poor_visibility: Flag = False
    surprise: StatedSurprise | None = None
    force: Flag = False
    """Skip the check: there is one encounter, at the first of the times."""


_CIRCUMSTANCES = itemgetter(
    *EncounterOddsQuestion.model_fields.keys() - {"ruleset", "terrain", "times"}
)


class EncounterQuestion(Seeded, EncounterOddsQuestion):
    """Where the party is, which checks to make, what may be met, and the dice."""

    table: TableChoice | None = None
    """The table to roll on, or the name of one in `tables`."""
    tables: Tables | None = None
    """Tables to choose from. Without `table`, the most specific that applies is used."""
    season: Season = "spring"
    region: Name | None = None
    hex: HexId | None = None
    fire: Flag = False
    """Whether the camp has a fire, for checks at the day's end."""


@dataclass(slots=True)
class Check(Output):
    """One check that was due."""

    time: str
    chance: Chance
    encounter: bool
    check: Annotated[DiceCheck | None, ONLY_IF_SET] = None
    """The dice and their target, unless it is simply a die at or under `chance.x`."""
    hazard: Annotated[Hazard | None, ONLY_IF_SET] = None
    """What a hazard die gave, in rules that roll one."""
    signs: Annotated[Met | None, ONLY_IF_SET] = None
    """What a hazard's signs are of."""


@dataclass(slots=True)
class EncounterResult(RolledResolution):
    """What the checks brought."""

    encounter: bool
    checks: list[Check]
    encounters: list[Encounter]


def encounter(rules: Ruleset, ask: EncounterQuestion) -> EncounterResult:
    """Roll the checks that are due. Refuses an unknown terrain, time, population or table."""
    dice = dice_for(ask)
    ground, chance, times, steps = _checks_due(rules, ask)
    tables, season = _tables(rules, ask), rules.season(ask.season)
    checks: list[Check] = []
    encounters, rolls, hazards, told = [], dice.rolls, rules.meeting.hazards, []
    odds, in_full = chance.chance if chance and not ask.force else None, unless_short(chance)
    for time in times:
        count, hazard = 1, None
        if hazards and odds:
            hazard = roll_hazard(hazards, dice)
            count = hazard.kind == "encounter"
            checks.append(Check(time, odds, bool(count), None, hazard))
            steps.append(
                _tell_check(
                    time, rolls[-1].dice, tuple(rolls[-1].faces), words.mid_sentence(hazard.text)
                )
            )
            told += [] if hazard.kind else [words.sentence(hazard.text)]
            if hazard.kind not in ("encounter", "signs"):
                continue
        elif chance and odds:
            count = how_many_are_met(rules, chance, dice)
            checks.append(Check(time, odds, count > 0, in_full))
            steps.append(_tell_check(time, rolls[-1].dice, tuple(rolls[-1].faces), _RESULTS[count]))
            if not count:
                continue
        scene = _scene(rules, ask, ground, season, time)
        table = (
            tables.named(ask.table, "/table", scene) if isinstance(ask.table, str) else ask.table
        )
        if hazard and not count:
            signs = checks[-1].signs = what_is_met(tables, "encounter", scene, dice, table)
            told.append(words.sentence(f"{hazard.text}: {words.mid_sentence(signs.text)}"))
        for _ in range(count):
            first_roll, dim = len(rolls), ask.poor_visibility
            met = meet(rules, tables, scene, time, ground, dice, dim, ask.surprise, table)
            if met.what.kind != "nothing":
                encounters.append(met)
                told.append(words.tell_encounter(met))
            steps += _explain(rules, ground, met, dim, rolls[first_roll:])
    summary = " ".join(told) or "The party meets nothing."
    found = EncounterResult(
        bool(encounters), checks, encounters, summary=summary, explanation=steps
    )
    return found.rolled_with(dice)


def _scene(rules: Ruleset, ask: EncounterQuestion, ground: Ground, season: str, time: str) -> Scene:
    when = rules.times.get(time)
    night, fire = bool(when and when.night), ask.fire if when and when.at == "end" else None
    return Scene(ground, season, night, hex=ask.hex, region=ask.region, route=ask.route, fire=fire)


@lru_cache(maxsize=1024)
def _tell_check(time: str, die: str, faces: tuple[int, ...], result: str) -> str:
    return words.sentence(f"{words.tell_time(time)}, {describe_faces(die, *faces)}: {result}")


def _checks_due(
    rules: Ruleset, ask: EncounterOddsQuestion
) -> tuple[Ground, AnyCheck | None, list[str], list[str]]:
    ground = rules.ground(ask.terrain)
    key = ground, tuple(ask.times or ()), _CIRCUMSTANCES(vars(ask))
    chance, times, why = memoized(_due, key, _compute_checks, rules, ask, ground)
    return ground, chance, times, [why]


def _minds_visibility(rules: Ruleset) -> bool:
    halves = rules.meeting.distance and rules.meeting.distance.halved_in_poor_visibility
    return bool(halves or rules.navigation.modifiers.poor_visibility)


def _compute_checks(
    rules: Ruleset, ask: EncounterOddsQuestion, ground: Ground
) -> tuple[AnyCheck | None, list[str], str]:
    refuse_idle_fields(rules, ask)
    if ask.poor_visibility and not _minds_visibility(rules):
        raise idle(rules, "poor_visibility", "rule for poor visibility", "/poor_visibility")
    chance = encounter_chance(rules, ground, ask.population, ask.route)
    for index, time in enumerate(ask.times or ()):
        look_up(rules.times, time, "time", f"/times/{index}")
    times = [
        id for id, time in rules.times.items() if (id in ask.times if ask.times else time.usual)
    ]
    if ask.force:
        first = (times or [*rules.times, rules.daytime])[:1]
        return chance, first, "The check is skipped: something is met."
    where = words.terrain_phrase(ground.terrain)
    if not chance:
        return None, [], f"In {where}, {rules.name} has no check for encounters."
    times = [time for time in times if is_due(rules, time, ground, ask.party_size)]
    if rules.meeting.chance_by == "population":
        where = f"{words.spaced(ask.population or rules.meeting.default_population or '')} country"
    due = "1 check is" if len(times) == 1 else f"{len(times) or 'No'} checks are"
    return chance, times, f"In {where} the chance of an encounter is {chance}. {due} due."


def _tables(rules: Ruleset, ask: EncounterQuestion) -> TableSet:
    given, table = ask.tables or [], ask.table
    if table is None or isinstance(table, str):
        tables = checked_tables(rules, given)
        if table:
            tables.named(table, "/table")
        return tables
    try:
        return checked_tables(rules, [*given, table])
    except Invalid as error:
        pointer, detail = error.faults[0]
        raise Invalid(detail, pointer.replace(f"/tables/{len(given)}/", "/table/")) from None


def _distance_changes(
    rules: Ruleset, how: DistanceRules, ground: Ground, surprise: Surprise | None, dim: bool
) -> str:
    """The adjustments that turn the roll for distance into the distance, in words."""
    changes = ""
    if how.by_kind and rules.kinds[ground.kind].distance_faces:
        changes += f", changed for {words.spaced(ground.kind)}"
    if how.multiplier > 1:
        changes += f", times {how.multiplier}"
    if how.surprise_segments and surprise and (surprise.party or surprise.foes):
        changes += ", less the surprise die"
    if dim and how.halved_in_poor_visibility:
        changes += ", halved for poor visibility"
    return changes


def _explain(
    rules: Ruleset, ground: Ground, met: Encounter, dim: bool, rolls: list[Roll]
) -> list[str]:
    steps = [words.sentence(f"From the table {met.what.table}: {met.what.text}")]
    by_purpose, thrown = {roll.purpose: roll for roll in rolls}, ""
    if met.surprise:
        if "surprise_party" in by_purpose:
            thrown += f"the party's {describe_roll(by_purpose['surprise_party'])}, "
        if "surprise_foes" in by_purpose:
            thrown += f"the foes' {describe_roll(by_purpose['surprise_foes'])}, "
        thrown = thrown or "the referee has spoken, "
        steps.append(f"For surprise, {thrown}so {words.tell_surprise(met.surprise)}.")
    if (distance := met.distance) and (how := rules.meeting.distance):
        changes = _distance_changes(rules, how, ground, met.surprise, dim)
        apart = f"{distance.value} {distance.unit}"
        if distance.unit != "feet":
            apart += f", or {distance.feet} feet"
        steps.append(f"For distance, {describe_roll(by_purpose['distance'])}{changes}: {apart}.")
    if met.reaction:
        mood = words.spaced(met.reaction.attitude)
        steps.append(f"For reaction, {describe_roll(by_purpose['reaction'])}: {mood}.")
    return [*steps, choices] if (choices := words.tell_choices(met)) else steps


@dataclass(slots=True)
class DistanceOdds(Output):
    """The odds that an encounter begins this far off."""

    value: int
    odds: Probability


@dataclass(slots=True)
class EncounterOdds(Resolution):
    """The exact odds of an encounter."""

    encounter: Probability
    """The probability of at least one encounter."""
    unit: DistanceUnit
    distances: list[DistanceOdds]
    """The odds of each distance at which one encounter may begin, nearest first. Empty in rules
    that roll no distance."""


def encounter_odds(rules: Ruleset, ask: EncounterOddsQuestion) -> EncounterOdds:
    """The same checks as `encounter`, played for every way that their dice can fall."""
    ground, chance, times, steps = _checks_due(rules, ask)
    each = exact_odds(lambda dice: bool(chance and dice.check("encounter", chance)))
    met = Fraction(1) if ask.force else 1 - each.get(False, Fraction()) ** len(times)
    key = ground, ask.poor_visibility, ask.surprise
    distances = memoized(_distances, key, _distance_odds, rules, *key)
    unit = rules.meeting.distance.unit if rules.meeting.distance else "feet"
    mean = float(sum(value * odds for value, odds in distances))
    apart = f", {mean:.0f} {unit} off on average" if distances else ""
    return EncounterOdds(
        Probability.of(met),
        unit,
        [DistanceOdds(value, Probability.of(odds)) for value, odds in distances],
        summary=f"Something is met {float(met):.1%} of the time{apart}.",
        explanation=steps,
    )


def _distance_odds(
    rules: Ruleset, ground: Ground, poor_visibility: bool, stated: StatedSurprise | None
) -> list[tuple[int, Fraction]]:
    def apart(dice: Dice) -> int | None:
        distance = approach(rules, ground, dice, poor_visibility, stated)[1]
        return distance.value if distance else None

    return sorted((value, odds) for value, odds in exact_odds(apart).items() if value is not None)
