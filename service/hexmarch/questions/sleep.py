"""A night's sleep in the wilds, and its exact odds."""

from dataclasses import dataclass
from fractions import Fraction

from hexmarch.dice.odds import Probability, exact_odds
from hexmarch.fields import Flag, Season
from hexmarch.questions.base import (
    Question,
    Resolution,
    RolledResolution,
    Seeded,
    describe_roll,
    dice_for,
)
from hexmarch.rules.camp import Difficulty
from hexmarch.rules.characters import Modifier, Score
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Pips
from hexmarch.travel import words
from hexmarch.travel.camping import Camping, sleep_difficulty, sleep_modifier, sleeps_well
from hexmarch.travel.characters import face_needed, penalty_of
from hexmarch.travel.party import check_score

_BEDDING = {
    (False, False): "no bedding",
    (True, False): "a bedroll",
    (False, True): "a tent",
    (True, True): "a bedroll, a tent",
}


class SleepQuestion(Question):
    """One sleeper, and the night."""

    season: Season = "spring"
    fire: Flag = False
    bedroll: Flag = False
    tent: Flag = False
    constitution: Score = 10
    modifier: Modifier = 0
    """Added to the sleep check, such as +1 each for a good supper and a song."""
    exhaustion: Pips = 0
    """The sleeper's level, which counts only where the ruleset says so, as in `dungeon_hours`."""


class SleepCheckQuestion(Seeded, SleepQuestion):
    """One sleeper, the night, and the dice."""


@dataclass(slots=True)
class SleepResult(RolledResolution):
    """How the night went."""

    difficulty: Difficulty
    good_night: bool
    healed: int
    """The hit points regained."""


@dataclass(slots=True)
class SleepOdds(Resolution):
    """The exact odds of a good night."""

    difficulty: Difficulty
    good_night: Probability


def sleep_check(rules: Ruleset, ask: SleepCheckQuestion) -> SleepResult:
    """Roll one sleeper's check. Refuses an unknown season, and rules with no camp."""
    dice = dice_for(ask)
    camping, difficulty, modifier, steps = _night(rules, ask)
    good = sleeps_well(camping, difficulty, ask.constitution, modifier, dice)
    steps += [f"{describe_roll(roll)}." for roll in dice.rolls]
    healed = camping.camp.healing if good else 0
    heals = f", which heals {words.counted(healed, 'hit point')}" if healed else ""
    summary = f"A good night's sleep{heals}." if good else "A bad night: a level of exhaustion."
    return SleepResult(difficulty, good, healed, summary=summary, explanation=steps).rolled_with(
        dice
    )


def sleep_check_odds(rules: Ruleset, ask: SleepQuestion) -> SleepOdds:
    """The same check as `sleep_check`, played for every face of its die."""
    camping, difficulty, modifier, steps = _night(rules, ask)
    odds = exact_odds(
        lambda dice: sleeps_well(camping, difficulty, ask.constitution, modifier, dice)
    )
    good = odds.get(True, Fraction())
    summary = f"Sleep is {difficulty}: a good night comes {float(good):.0%} of the time."
    return SleepOdds(difficulty, Probability.of(good), summary=summary, explanation=steps)


def _night(rules: Ruleset, ask: SleepQuestion) -> tuple[Camping, Difficulty, int, list[str]]:
    camping, season = Camping.of(rules, "/ruleset"), rules.season(ask.season)
    check_score(rules, ask.constitution, "/constitution")
    difficulty = sleep_difficulty(camping.camp, season, ask.fire, ask.bedroll, ask.tent)
    modifier = ask.modifier - penalty_of(rules, ask.exhaustion)
    comforts = f"{_BEDDING[ask.bedroll, ask.tent]} and {'a' if ask.fire else 'no'} fire"
    steps = [f"In {words.spaced(season)}, with {comforts}, sleep is {difficulty}."]
    if difficulty in ("moderate", "difficult"):
        total = sleep_modifier(camping.camp, difficulty, modifier)
        face = face_needed(camping.characters, ask.constitution, total)
        total += camping.characters.modifier_of[ask.constitution]
        steps.append(f"The Constitution check is at {total:+} in all, and passes on a {face}+.")
    return camping, difficulty, modifier, steps
