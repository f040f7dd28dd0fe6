"""Turns of phrase that stateless replies and session events share."""

from collections.abc import Mapping, Sequence

from hexmarch.rules.unit import Unit
from hexmarch.rules.weather import Weather
from hexmarch.travel.encounters import Distance, Encounter, Surprise
from hexmarch.travel.mounts import PushedMount

_TIMES = {
    "day": "during the day",
    "morning": "in the morning",
    "afternoon": "in the afternoon",
    "evening": "in the evening",
    "night": "in the night",
    "pre_dawn": "just before dawn",
    "watch": "as the watch ends",
    "hex": "on the way",
}
_COMMON_OPENINGS = {"A", "An", "The", "Something", "Someone", "One", "Every"}
_MOST_NAMED = 9
_UNNAMED = "someone or something"
_IN_CAMP = ("evening", "night", "midnight", "pre_dawn")
_ATTITUDES = {
    "attacks": "is attacked at once",
    "uncertain": "gets a wary reception",
    "indifferent": "is paid little heed",
}
# What is met may be one or many, so it is never the subject.
_FIRST_SIGHT = {
    (False, False): ("Each side sees the other{}", ", and the party"),
    (False, True): ("The party sees without being seen{}", ", and if it shows itself"),
    (True, False): ("The party is caught unawares{}", ", and"),
    (True, True): ("Both sides are startled{}", ", and the party"),
}


def spaced(id: str) -> str:
    return id.replace("_", " ")


def counted(number: int, one: str, many: str = "") -> str:
    return f"1 {one}" if number == 1 else f"{number:,} {many or one + 's'}"


def listed(names: Sequence[str], joiner: str = "and") -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} {joiner} {names[-1]}"


def amounts(supplies: Mapping[str, int]) -> str:
    """Supplies by name, which may be of any number or none: `water 9 and torches 4`."""
    return listed([f"{spaced(name)} {amount:,}" for name, amount in supplies.items()])


def some_of(names: Sequence[str], everyone: int) -> tuple[str, bool]:
    """Name some members of a party of `everyone` briefly, and say if the verb is plural."""
    if len(names) == everyone > 1:
        return "everyone", False
    if len(set(names)) < len(names):
        return f"{len(names)} of the party", True
    if len(names) > _MOST_NAMED + 1:
        return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} others"]), True
    return listed(names), len(names) > 1


def sentence(text: str) -> str:
    """`text` with a capital and a full stop."""
    text = text.strip()
    has_stop = text.rstrip("\"'\u201d\u2019").endswith((".", "!", "?", "\u2026"))
    return text[:1].upper() + text[1:] + ("" if has_stop else ".")


def tell_time(time: str) -> str:
    return _TIMES.get(time) or f"at {spaced(time)}"


def tell_weather(weather: Weather) -> str:
    effects = []
    if weather.impeded:
        effects.append("the going is slow")
    if weather.poor_visibility:
        effects.append("it is hard to see far")
    if weather.severe:
        effects.append("the way is hard to keep")
    description = weather.description.rstrip(". ") or "Changeable weather"
    return sentence(f"{description}: {listed(effects)}" if effects else description)


def tell_surprise(surprise: Surprise) -> str:
    if surprise.party:
        return "both sides are surprised" if surprise.foes else "the party is surprised"
    return "the other side is surprised" if surprise.foes else "neither side is surprised"


def tell_something(time: str, settlement: bool, on_the_march: bool) -> str:
    """An encounter as players learn of it in secret play. It may be a creature, or a rockfall."""
    sleepers = "camp" if time in _IN_CAMP and not settlement else "party"
    what = "brings the party to a halt" if on_the_march else f"disturbs the {sleepers}"
    return sentence(f"{tell_time(time)}, something {what}")


def party_name(name: str) -> str:
    """A party's name within a sentence. Only "The" loses its capital."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def mid_sentence(text: str) -> str:
    """`text` without the capital of its first word, if that word is surely not a name."""
    return text[0].lower() + text[1:] if text.partition(" ")[0] in _COMMON_OPENINGS else text


def tell_encounter(encounter: Encounter) -> str:
    """What is met, and then how matters stand."""
    when, text = tell_time(encounter.time), mid_sentence(encounter.what.text)
    surprise, distance, reaction = encounter.surprise, encounter.distance, encounter.reaction
    if encounter.what.kind in ("event", "hazard", "nothing"):
        return sentence(f"{when}: {text or 'an encounter'}")
    opening = f"{when} the party meets" if encounter.what.kind else f"{when}:"
    met = sentence(f"{opening} {text or _UNNAMED}")
    if not (surprise or distance or reaction):
        return met
    sides = (surprise.party, surprise.foes) if surprise else (False, False)
    sight, onward = _FIRST_SIGHT[sides]
    where = distance and ("face to face" if encounter.confrontation else _tell_distance(distance))
    sight = sight.format(f"{',' * any(sides)} {where}" if where else "")
    if not reaction:
        return f"{met} {sight}."
    mood = _ATTITUDES.get(reaction.attitude) or f"finds the mood {spaced(reaction.attitude)}"
    return f"{met} {sight}{onward} {mood}."


def tell_quarry(encounter: Encounter) -> str:
    where = f", {_tell_distance(encounter.distance)}" if encounter.distance else ""
    text = mid_sentence(encounter.what.text) or "game"
    return sentence(f"The hunters come upon their quarry unseen{where}: {text}")


def _tell_distance(distance: Distance) -> str:
    if not distance.feet:
        return "face to face"
    return (
        f"{distance.value} yards off" if distance.unit == "yards" else f"{distance.feet} feet off"
    )


def tell_segments(encounter: Encounter) -> str:
    """Say which side has free segments, under rules where surprise gives them."""
    surprise = encounter.surprise
    if not (surprise and surprise.free_segments):
        return ""
    segments = counted(surprise.free_segments, "free segment")
    if surprise.free_side == "foes":
        return f"The other side has {segments}."
    return f"The party has {segments}, and may use that time to slip away."


def tell_choices(encounter: Encounter) -> str | None:
    """What the sides may do next, where surprise gives segments."""
    if not encounter.surprise or encounter.surprise.free_segments is None:
        return None
    return (
        f"{tell_segments(encounter)} Clever foes that feel the weaker avoid contact; "
        "otherwise the sides may parley, cast, shoot or close."
    ).strip()


def tell_push(mount: PushedMount, unit: Unit) -> str:
    if mount.died:
        after = f" after {unit.tell(mount.points_covered)}" if mount.points_covered else ""
        return f"{mount.name} falls dead{after}."
    if mount.hp_lost:
        return f"{mount.name} loses {counted(mount.hp_lost, 'hit point')}, and has {mount.hp} left."
    return f"{mount.name} holds up."


def terrain_phrase(terrain: str) -> str:
    """A terrain as it follows "into": the bare class names need a noun."""
    if terrain in ("light", "moderate", "difficult"):
        return f"{terrain} terrain"
    return spaced(terrain)


def tell_schedule(first_day: int, last_day: int, hits: Sequence[int]) -> str:
    span = f"From day {first_day} to day {last_day}"
    if not hits:
        return f"{span}, nothing is met."
    days = f"{'day' if len(hits) == 1 else 'days'} {listed([str(day) for day in hits])}"
    return f"{span}, something is met on {days}."
