"""Refusing a patch that changes something which the patched rules would never read."""

from collections.abc import Callable, Iterator
from typing import Any

from hexmarch.dice.checks import AnyCheck
from hexmarch.errors import Invalid, unknown
from hexmarch.fields import pointer_to, snake
from hexmarch.rules.ruleset import Ruleset
from hexmarch.rules.terrain import Going

Path = tuple[str, ...]

_NAMED_ENTRIES = ("classes",), ("kinds",), ("terrains",), ("encounters", "populations")
"""A new entry in these is taken whole, since it may be meant for rules that extend these."""


def _encounter_checks(rules: Ruleset) -> list[AnyCheck]:
    by_terrain = [it.encounter for it in rules.grounds.values() if it.encounter]
    return [*by_terrain, *rules.meeting.populations.values()]


def _longest_march(rules: Ruleset) -> int:
    day = rules.points
    return max(day.moving_hours, day.forced_moving_hours if rules.has_forced_march else 0)


_IDLE: list[tuple[str, Callable[[Ruleset], object], str]] = [
    (
        "points.feet_per_point",
        lambda r: r.points.by_speed,
        "points.by_speed gives the day's points",
    ),
    (
        "points.speed_per_point",
        lambda r: r.points.by_speed or r.points.feet_per_point,
        "points.by_speed or points.feet_per_point gives the day's points",
    ),
    ("points.a_day", lambda r: not r.points.is_fixed, "Speed gives the day's points"),
    (
        "points.mounted_speed vehicles.*.speed mounts.*.speed hunger.speed_penalty",
        lambda r: r.points.is_fixed and not r.paces,
        "points.a_day gives the day's points, whatever the Speed",
    ),
    (
        "points.forced_march_most points.forced_day_hours points.forced_moving_hours "
        "points.late_forced_march points.forced_march_only_travels exhaustion.bars_forced_march",
        lambda r: not r.has_forced_march,
        "there is no forced march",
    ),
    ("points.watch", lambda r: not r.watch, "no check falls by the watch"),
    ("default_pace routes.*.faster", lambda r: not r.paces, "there are no paces"),
    (
        "*.*.lost terrains.*.lost_chance kinds.*.direction",
        lambda r: not r.lost,
        "there is no check for getting lost",
    ),
    ("kinds.*.lost", lambda r: r.navigation.chance_by != "kind", "lost.chance_by is not kind"),
    (
        "paces.*.advantage paces.*.disadvantage",
        lambda r: not r.skills,
        "no check has a skill",
    ),
    ("characters.abilities", lambda r: not r.skills, "no check has a skill"),
    ("characters.check_target", lambda r: not r.camp, "there is no camp procedure"),
    (
        "lost.hours",
        lambda r: min(r.navigation.hours, default=0) >= _longest_march(r),
        "no march goes on past those hours",
    ),
    ("lost.hours", lambda r: r.navigation.at != "hour", "lost.at is not hour"),
    (
        "lost.consequences",
        lambda r: r.navigation.method != "consequences",
        "lost.method is not consequences",
    ),
    (
        "lost.directions kinds.*.direction",
        lambda r: r.navigation.method != "directions",
        "lost.method is not directions",
    ),
    (
        "*.*.encounter terrains.*.encounter_chance",
        lambda r: not r.encounters,
        "there is no check for encounters",
    ),
    (
        "*.*.encounter terrains.*.encounter_chance encounters.check encounters.chance_by "
        "encounters.on_routes encounters.two_on_highest",
        lambda r: r.meeting.hazards,
        "encounters.hazards is rolled in place of each check",
    ),
    (
        "encounters.two_on_highest",
        lambda r: all(it.in_full.under is not None for it in _encounter_checks(r)),
        "the highest roll brings no encounter: write the check with at_least",
    ),
    (
        "encounters.populations encounters.default_population",
        lambda r: r.meeting.chance_by != "population",
        "encounters.chance_by is not population",
    ),
    (
        "kinds.*.times encounters.large_party",
        lambda r: r.meeting.due != "by_kind",
        "encounters.due is not by_kind",
    ),
    ("*.*.distance", lambda r: not r.meeting.distance, "encounters.distance is null"),
    (
        "kinds.*.distance_faces",
        lambda r: not (r.meeting.distance and r.meeting.distance.by_kind),
        "encounters.distance.by_kind is not set",
    ),
    (
        "encounters.distance.both_surprised_dice encounters.distance.either_surprised_dice "
        "encounters.distance.surprise_segments encounters.stated_surprise_value",
        lambda r: not r.meeting.surprise,
        "encounters.surprise is null",
    ),
    (
        "exhaustion.overdue_levels exhaustion.overdue_grows",
        lambda r: not r.exhaustion.days_before_rest,
        "exhaustion.days_before_rest is null",
    ),
    (
        "exhaustion.march_save exhaustion.march_save_rise",
        lambda r: r.exhaustion.forced_march != "saves",
        "exhaustion.forced_march is not saves",
    ),
    (
        "exhaustion.skill",
        lambda r: r.exhaustion.forced_march not in ("saves", "endurance"),
        "exhaustion.forced_march is neither saves nor endurance",
    ),
    (
        "pushing.paces pushing.fall pushing.needs_rest mounts.*.paces",
        lambda r: not r.pushing.allowed,
        "pushing.allowed is false",
    ),
    (
        "*.*.forage foraging.check foraging.skill foraging.default_target foraging.cost "
        "foraging.all_day_bonus foraging.supplies",
        lambda r: not r.foraging.activities,
        "foraging.forage gives no yield, so no food can be found",
    ),
    ("foraging.supplies", lambda r: not r.foraging.forage, "foraging.forage is null"),
    (
        "foraging.default_target",
        lambda r: all(it.forage for it in r.grounds.values()),
        "every terrain has a check for foraging",
    ),
    (
        "foraging.game_distance_feet foraging.hunt_takes_the_day",
        lambda r: not r.foraging.game_distance,
        "foraging.game_distance is null, so there is no hunting",
    ),
    (
        "search.skill",
        lambda r: not any(it.search for it in r.grounds.values()),
        "a search makes no check",
    ),
]
"""Paths, when the rules never read them, and why that is."""
_FALL_BACKS = {"lost": "lost", "encounters": "encounter", "foraging": "forage", "search": "search"}
"""The sections whose `check` is for terrain that does not give this field."""


def refuse_idle_changes(base: dict[str, Any], patch: dict[str, Any], rules: Ruleset) -> None:
    """Refuse a change that `patch` makes to `base`, if it can have no effect in `rules`."""
    for path in _changes(base, patch, ()):
        if reason := _why_idle(rules, path):
            raise Invalid(f"This can have no effect, since {reason}.", pointer_to(*path))


def _changes(base: Any, patch: dict[str, Any], path: Path) -> Iterator[Path]:
    """The paths of the values that differ. Refuses to delete what is not there."""
    known = base if isinstance(base, dict) else {}
    for written, value in patch.items():
        key = written if written in known else snake(written)
        if key not in known and value is None and known and "x" not in known:
            raise Invalid(unknown("entry", written, known), pointer_to(*path, written))
        if key not in known and path in _NAMED_ENTRIES:
            continue
        if isinstance(value, dict):
            yield from _changes(known.get(key), value, (*path, key))
        elif value is not None and value != known.get(key):
            yield *path, key


def _why_idle(rules: Ruleset, path: Path) -> str | None:
    for patterns, is_idle, reason in _IDLE:
        if any(_matches(it.split("."), path) for it in patterns.split()) and is_idle(rules):
            return reason
    terrains = rules.terrains.values()
    match path:
        case ["classes" | "kinds" as section, name, field, *_] if field in Going.model_fields:
            layer = getattr(rules, section)[name]
            if not any(rules.source_of(field, it) is layer for it in terrains):
                return f"each terrain takes its {field} from elsewhere: patch its kind, or itself"
        case [section, "check", *_] if field := _FALL_BACKS.get(section, ""):
            if all(rules.source_of(field, it) for it in terrains):
                return f"each terrain has its own: patch kinds.*.{field}"
        case ["encounters", "distance", "dice"]:
            if all(it.distance for it in rules.grounds.values()):
                return "each terrain has its own: patch kinds.*.distance"
        case ["routes", name, "percent" | "saves" | "faster"]:
            if any(kind == name and it.cost for kind, it in rules.routes.items()):
                return "that route has a cost of its own"
    return None


def _matches(pattern: list[str], path: Path) -> bool:
    if pattern[0] == "*" and path[0] not in ("classes", "kinds", "terrains", "routes"):
        return False
    pairs = zip(pattern, path, strict=False)
    return len(pattern) <= len(path) and all(wanted in ("*", it) for wanted, it in pairs)
