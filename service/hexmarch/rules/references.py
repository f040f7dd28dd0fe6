"""Checks that a ruleset's parts fit together, and that every id which it refers to exists."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from hexmarch import limits
from hexmarch.dice.notation import parse
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import SEASONS, pointer_to
from hexmarch.rules.encounters import EncounterRules
from hexmarch.rules.navigation import LostRules

if TYPE_CHECKING:
    from hexmarch.rules.ruleset import Ruleset


def check_references(rules: "Ruleset") -> None:
    _check_terrain(rules)
    if rules.lost:
        _check_veers(rules, rules.lost)
    if rules.encounters:
        _check_encounters(rules, rules.encounters)
    _check_paces(rules)
    _check_seasons(rules)
    _check_needs(rules)


def _check_terrain(rules: "Ruleset") -> None:
    _require(rules.start_terrain, rules.terrains, "terrain", "start_terrain")
    _require(rules.extreme_class, rules.classes, "class", "extreme_class")
    for name, its_class in rules.classes.items():
        _require(its_class.kind, rules.kinds, "kind", "classes", name, "kind")
    for name, terrain in rules.terrains.items():
        _require(terrain.terrain_class, rules.classes, "class", "terrains", name, "class")
        _require(terrain.kind, rules.kinds, "kind", "terrains", name, "kind")
        if not (terrain.terrain_class or terrain.cost or terrain.impassable):
            detail = f"{name} needs a class, or a cost of its own, or to be impassable."
            raise Invalid(detail, pointer_to("terrains", name, "class"))


def _check_veers(rules: "Ruleset", lost: LostRules) -> None:
    for name, kind in rules.kinds.items():
        _require(kind.direction, lost.directions, "direction", "kinds", name, "direction")
    angles = [row.degrees for row in lost.consequences.rows.values()] if lost.consequences else []
    for direction in lost.directions.values():
        angles += [row.degrees for row in direction.turn.rows.values()]
        angles += direction.degrees.rows.values() if direction.degrees else []
    for angle in filter(None, angles):
        if str(angle) not in lost.veer_faces:
            raise Invalid(f"A veer of {angle} degrees needs an entry here.", "/lost/veer_faces")


def _check_encounters(rules: "Ruleset", meeting: EncounterRules) -> None:
    path = ("encounters", "default_population")
    _require(meeting.default_population, meeting.populations, "population", *path)
    for name, kind in rules.kinds.items():
        for time in kind.times if meeting.due == "by_kind" else ():
            _require(time, meeting.times, "time", "kinds", name, "times")
        if (how := meeting.distance) and how.by_kind and kind.distance_faces:
            dice = [how.dice, how.both_surprised_dice, how.either_surprised_dice]
            dice += [it.distance for it in rules.grounds.values() if it.kind == name]
            _check_faces(kind.distance_faces, [parse(it).dice for it in dice if it], name)


def _check_faces(faces: list[int], throws: list[tuple[int, ...]], kind: str) -> None:
    pointer = pointer_to("kinds", kind, "distance_faces")
    if {abs(sides) for dice in throws for sides in dice} != {len(faces)}:
        raise Invalid("Give one value for each face of the distance dice, or none.", pointer)
    # Exact odds visit every total.
    if max(faces) * max(map(len, throws)) > limits.RULE_DICE_TOTAL:
        raise Invalid(f"The distance dice may come to {limits.RULE_DICE_TOTAL} at most.", pointer)


def _check_paces(rules: "Ruleset") -> None:
    _require(rules.usual_pace, rules.paces, "pace", "default_pace")
    for name, pace in rules.paces.items():
        for edge in "advantage", "disadvantage":
            for skill in getattr(pace, edge) if rules.skills else ():
                _require(skill, rules.skills, "skill", "paces", name, edge)
    for name, breed in rules.mounts.items() if rules.pushing.paces or rules.pushing.allowed else ():
        for pushed, points in breed.paces.items():
            _require(pushed, rules.pushing.paces, "pace", "mounts", name, "paces")
            if str(points) not in rules.pushing.fall:
                raise Invalid(f"A pace of {points} points needs dice here.", "/pushing/fall")


def _check_seasons(rules: "Ruleset") -> None:
    seasonal: dict[str, Mapping[str, object]] = {
        "/weather": rules.weather,
        "/foraging/forage": rules.foraging.forage,
    }
    seasonal = {pointer: table for pointer, table in seasonal.items() if table}
    seasonal |= {"/camp/sleep": rules.camp.sleep} if rules.camp else {}
    for pointer, table in seasonal.items():
        for season in table:
            rules.season(season, pointer + pointer_to(season))
        if missing := [season for season in SEASONS if season not in table]:
            raise Invalid(f"There must be an entry for {missing[0]}.", pointer)
    for index, month in enumerate(rules.calendar.months if rules.calendar else ()):
        rules.season(month.season, f"/calendar/months/{index}/season")


def _check_needs(rules: "Ruleset") -> None:
    """Refuse a rule that is turned on without something that it cannot be played without."""
    lost, meeting, tiring, food = rules.navigation, rules.meeting, rules.exhaustion, rules.foraging
    grounds, pushing = rules.grounds.values(), rules.pushing
    by_population = meeting.chance_by == "population"
    needs: dict[str, tuple[str, object, object]] = {
        "/characters": ("A camp's checks", rules.camp, rules.characters),
        "/default_pace": ("Paces", rules.paces, rules.default_pace),
        "/points/watch": (
            "Checks in each watch",
            rules.times_at["watch"] or lost.at == "watch",
            rules.points.watch,
        ),
        "/lost/check": (
            "With no check in any terrain, the rules for getting lost",
            rules.lost,
            any(it.lost for it in grounds),
        ),
        "/lost/hours": ("Checks at stated hours", lost.at == "hour", lost.hours),
        "/lost/consequences": ("Consequences", lost.method == "consequences", lost.consequences),
        "/encounters/check": (
            "With no check in any terrain, encounters",
            rules.encounters and not by_population,
            any(it.encounter for it in grounds),
        ),
        "/encounters/default_population": (
            "Populations",
            by_population,
            meeting.default_population,
        ),
        "/exhaustion/march_save": ("Saves", tiring.forced_march == "saves", tiring.march_save),
        "/exhaustion/cap": ("Fatal levels", tiring.fatal, tiring.cap),
        "/pushing/mishaps": ("Reckless leaders", pushing.reckless_leading, pushing.mishaps),
        "/foraging/check": (
            "With no default_target, foragers",
            food.activities and not food.default_target,
            all(it.forage for it in grounds),
        ),
    }
    for pointer, (who, is_on, needed) in needs.items():
        if is_on and not needed:
            raise Invalid(f"{who} need {pointer[1:].replace('/', '.')}.", pointer)


def _require(name: str | None, known: Collection[str], what: str, *path: str) -> None:
    if name is not None and name not in known:
        raise Invalid(unknown(what, name, known), pointer_to(*path))
