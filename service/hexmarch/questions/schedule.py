"""A whole journey's encounters, rolled beforehand."""

from dataclasses import dataclass

from hexmarch.atlas.rolling import Scene
from hexmarch.atlas.tables import Tables
from hexmarch.fields import Name, Output, Season
from hexmarch.questions.base import Question, RolledResolution, Seeded, describe_roll, dice_for
from hexmarch.rules.ruleset import Ruleset
from hexmarch.travel import words
from hexmarch.travel.encounters import Encounter, meet
from hexmarch.travel.own_tables import checked_tables
from hexmarch.travel.schedule import RollSchedule, on_schedule


class ScheduleQuestion(Seeded, RollSchedule, Question):
    """A journey whose encounters are all rolled now."""

    tables: Tables | None = None
    season: Season = "spring"
    region: Name | None = None


@dataclass(slots=True)
class ScheduledEncounter(Output):
    """An encounter, and the day of the journey on which it falls."""

    day: int
    encounter: Encounter


@dataclass(slots=True)
class EncounterSchedule(RolledResolution):
    """The encounters of a whole journey."""

    schedule: list[ScheduledEncounter]


def encounter_schedule(rules: Ruleset, ask: ScheduleQuestion) -> EncounterSchedule:
    """Roll a check for each day, and what each hit brings. Refuses unknown names."""
    dice = dice_for(ask)
    tables = checked_tables(rules, ask.tables)
    rules.season(ask.season)
    grounds, schedule, steps = ask.grounds(rules), [], []
    for day, ground in enumerate(grounds, 1):
        hit = on_schedule(ground, dice)
        if check := ground.encounter:
            steps.append(f"Day {day}, {ground.label}, at {check}: {describe_roll(dice.rolls[-1])}.")
        if hit:
            scene = Scene(ground, ask.season, region=ask.region)
            met = meet(rules, tables, scene, rules.daytime, ground, dice)
            schedule += [ScheduledEncounter(day, met)] if met.what.kind != "nothing" else []
    summary = words.tell_schedule(1, len(grounds), [met.day for met in schedule])
    return EncounterSchedule(schedule, summary=summary, explanation=steps).rolled_with(dice)
