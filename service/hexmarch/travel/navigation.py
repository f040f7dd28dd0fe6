"""Getting lost: the chance of it, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from hexmarch.dice.checks import AnyCheck
from hexmarch.dice.rolls import Dice
from hexmarch.fields import Flag, Input, spelled
from hexmarch.rules.navigation import Consequence, Guidance, Shift
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Ground, Way
from hexmarch.rules.weather import Weather

Guide = Annotated[Guidance, spelled("guidance", Guidance)]
FAIR_WEATHER = Weather()


class Circumstances(Input):
    """What makes it easier or harder to keep the course."""

    poor_visibility: Flag = False
    """Fog, a blizzard or thick canopy."""
    darkness: Flag = False
    vantage: Flag = False
    severe_weather: Flag = False
    modifier: Shift = 0
    """Added to the x of the x-in-sides chance of getting lost, for any other cause."""
    pathfinder: Flag = False
    """A ranger or hunter is with the party."""
    guided_by: Guide | None = None


@dataclass(frozen=True, slots=True)
class LostCheck:
    failed: bool
    consequence: Consequence | None = None
    """What comes of a failure. None on a pass, and when a pathfinder keeps the course."""


_PASSED = LostCheck(failed=False)
_SAVED = LostCheck(failed=True)


def base_chance(rules: Ruleset, ground: Ground, way: Way, guide: Guide | None) -> AnyCheck | None:
    """The chance before conditions, or None where no check is made."""
    if not rules.lost or way == "river" or (guide and rules.lost.guides.get(guide)):
        return None
    return ground.lost if way == "wild" else rules.routes[way].lost


def _average_chance(usual: AnyCheck, course: Sequence[Ground]) -> AnyCheck:
    """The mean chance over a course, on its first hex's dice, with a half rounded up."""
    first = course[0].lost or usual
    pips = sum(it.lost.x * first.sides / it.lost.sides for it in course if it.lost) / len(course)
    return first.with_pips(int(pips + 0.5))


def _modifiers(rules: Ruleset, said: Circumstances, weather: Weather) -> dict[str, int]:
    """The pips that apply, by cause."""
    pips = rules.navigation.modifiers
    found = {}
    if said.poor_visibility or weather.poor_visibility:
        found["Poor visibility"] = pips.poor_visibility
    if said.darkness:
        found["Darkness"] = pips.darkness
    if said.vantage:
        found["A vantage point"] = pips.vantage
    if said.severe_weather or weather.severe:
        found["Severe weather"] = pips.severe_weather
    if said.modifier:
        found["The referee"] = said.modifier
    return found


@dataclass(slots=True)
class Risk:
    """The chance of getting lost, and how it was come by."""

    base: AnyCheck
    pips: dict[str, int]
    chance: AnyCheck


def lost_risk(
    rules: Ruleset,
    ground: Ground,
    way: Way,
    guide: Guide | None,
    said: Circumstances,
    weather: Weather = FAIR_WEATHER,
    course: Sequence[Ground] = (),
) -> Risk | None:
    """The risk of getting lost, or None for no check. In the wild a `course` is averaged."""
    if (base := base_chance(rules, ground, way, guide)) is None:
        return None
    if course and way == "wild":
        base = _average_chance(base, course)
    pips = _modifiers(rules, said, weather)
    return Risk(base, pips, base.shifted(sum(pips.values())) if pips else base)


def check_lost(
    rules: Ruleset, chance: AnyCheck, ground: Ground, pathfinder: bool, dice: Dice
) -> LostCheck:
    """Roll the check at `chance`, then the pathfinder's, then what comes of a failure."""
    if not dice.check("lost", chance):
        return _PASSED
    lost = rules.navigation
    if pathfinder and lost.pathfinder and dice.check("pathfinder", lost.pathfinder):
        return _SAVED
    if lost.method == "consequences" and lost.consequences:
        return LostCheck(True, lost.consequences.roll(dice, "lost_consequence"))
    direction = lost.directions[rules.kinds[ground.kind].direction]
    turn = direction.turn.roll(dice, "lost_direction")
    if direction.degrees and turn.side:
        turn = Consequence("veer", turn.side, direction.degrees.roll(dice, "lost_direction"))
    return LostCheck(True, turn)


def veered(rules: Ruleset, face: int, veer: Consequence, steps_taken: int) -> int:
    """The face really left by. A veer toward a corner alternates between the faces beside it."""
    pattern = rules.navigation.veer_faces[str(veer.degrees)]
    turn = pattern[steps_taken % len(pattern)]
    return (face - turn if veer.side == "left" else face + turn) % 6


def tell_consequence(consequence: Consequence) -> str:
    """What the party does, to follow "The party"."""
    match consequence.kind:
        case "veer" if consequence.degrees == 180:
            return "gets turned right round and heads back the other way"
        case "veer":
            return f"drifts {consequence.degrees}° to the {consequence.side} of its course"
        case "circles":
            return "starts to walk in circles"
        case "slowed":
            return "holds its course, but only by slow and doubtful paths"
        case "encounter":
            return "holds its course, but is heading into an encounter"
        case "mishap":
            return "holds its course, but is heading for a mishap"
