"""Lists that a user types into one option: names, members, bonuses and supplies."""

import re

from hexmarch.discord_bot.client import Json, Problem, given

_SPEED = re.compile(r"(.*\S)\s+(\d{1,9})")
_AMOUNT = re.compile(r"(.*?\S)\s*([-+]\d{1,9}|(?<=\s)(?:\d{1,9}|none))", re.IGNORECASE)


def listed(text: str | None) -> list[str] | None:
    """What was typed between commas."""
    return None if text is None else [it.strip() for it in text.split(",") if it.strip()]


def example_member(offers: Json) -> str:
    """How a member is written in these rules."""
    has_speed = offers["needs_speed"] or offers["speed_in_feet"]
    speed = (" 30" if offers["speed_in_feet"] else " 40") if has_speed else ""
    return f"Ada{speed}" + "".join(f" {skill} +2" for skill in offers["skills"])


def members_of(text: str, offers: Json) -> list[Json]:
    """Members from `Ada 40 survival +5, Bo 30`. Raises `Problem` if a Speed is needed."""
    members = []
    for written in listed(text) or [text]:
        name, bonuses = _less_bonuses(written, offers)
        found = _SPEED.fullmatch(name)
        if not (found or (name and not offers["needs_speed"])):
            raise Problem(f"Write each member as {example_member(offers)}, not “{written}”.")
        member = {"name": found[1], "speed": int(found[2])} if found else {"name": name}
        members.append(member | given(bonuses=bonuses or None))
    return members


def bonuses_of(text: str, offers: Json) -> dict[str, int]:
    """From `survival +5 perception -1`, with or without commas."""
    rest, bonuses = _less_bonuses(text.replace(",", " "), offers)
    if rest:
        raise Problem(f"Write each bonus as a skill and a number with its sign, not “{rest}”.")
    return bonuses


def _less_bonuses(text: str, offers: Json) -> tuple[str, dict[str, int]]:
    """Take the bonuses off the end. Any word passes for a skill, for the server to judge."""
    known = [re.escape(skill).replace("_", "[ _]") + r"\s*" for skill in offers["skills"]]
    # Only a known skill may touch its number, or a name such as Guard-2 would be a bonus.
    skill = "|".join([*known, r"[^\W\d]\w*(?:\s+|(?=\+))"])
    last = re.compile(rf"(?<!\S)({skill})([-+]\d{{1,9}})$", re.IGNORECASE)
    text, bonuses = " ".join(text.split()), dict[str, int]()
    while found := last.search(text):
        bonuses = {"_".join(found[1].lower().split()): int(found[2])} | bonuses
        text = text[: found.start()].rstrip()
    return text, bonuses


def supplies_of(text: str | None) -> dict[str, int] | None:
    """From `water 20, torches 6`."""
    return None if text is None else {name: _held(name, it) for name, it in _amounts(text)}


def supply_changes(text: str | None) -> Json:
    """The fields that change a party's supplies, from `water 20, torches -1, fodder none`."""
    amounts = _amounts(text or "")
    held = {name: None if it == "none" else int(it) for name, it in amounts if it[0] not in "+-"}
    added = {name: int(it) for name, it in amounts if it[0] in "+-"}
    return given(supplies=held or None, add_supplies=added or None)


def _held(name: str, amount: str) -> int:
    if not amount.isdecimal():
        raise Problem(f"Give {name} as a plain number, not “{amount}”.")
    return int(amount)


def _amounts(text: str) -> list[tuple[str, str]]:
    amounts = []
    for written in listed(text) or ():
        if not (found := _AMOUNT.fullmatch(" ".join(written.split()))):
            raise Problem(f"Write each supply with its amount, as water 20, not “{written}”.")
        amounts.append((found[1], found[2].lower()))
    return amounts
