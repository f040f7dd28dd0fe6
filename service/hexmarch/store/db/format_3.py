"""Turning a snapshot of format 1 or 2 into one of format 3, for the migration and for imports."""

from typing import Any

from hexmarch.fields import adapter
from hexmarch.travel.party import Party

_OF_THE_DAY = (
    "course_checked",
    "effect",
    "veered_steps",
    "slow_progress",
    "slow_tasks",
    "halfway_checked",
    "checks_due",
    "thrown",
)


def upgrade_state(state: dict[str, Any]) -> None:
    """Gather the day's secrets in one record, and give each member and mount their own."""
    truth, known = state["truth"], state["known"]
    if paid := known.pop("search_paid", 0):
        known["tasks_paid"] = {"search": paid}
    if paid := truth.pop("slow_search", 0):
        truth["slow_tasks"] = {"search": paid}
    if today := {name: truth.pop(name) for name in _OF_THE_DAY if name in truth}:
        truth["today"] = today
    fatigue = known.pop("fatigue", {})
    ids = [member.get("id") for member in known["party"]["members"]]
    # Format 1 stored no ids, which a `Party` makes from the names.
    ids = ids if all(ids) else adapter(Party).validate_python(known["party"]).ids
    _upgrade_members(known, ids, fatigue)
    marches = {name: it for name, it in fatigue.items() if name not in ("days", "adjustment")}
    mounts_own = {
        "strain": known.pop("mount_strain", 0),
        "pushed_today": "pushed" in known.get("today", ()),
        "pushed_yesterday": known.pop("pushed_yesterday", False),
        "fatigue": marches,
    }
    if known["party"].get("mounted") and (herd := _herd(known["party"], ids, mounts_own)):
        known["herd"] = herd
    for left in known.get("left_behind", ()):
        pushed_on, left_on = left.pop("pushed_on", None), left["left_on"]
        as_left = {
            "strain": left.pop("strain", 0),
            "pushed_today": pushed_on == left_on,
            "pushed_yesterday": pushed_on == left_on - 1,
        }
        if any(as_left.values()):
            left["herd"] = _herd(left, ids, as_left | {"so_far": "travel"})


def _upgrade_members(known: dict[str, Any], ids: list[str], fatigue: dict[str, Any]) -> None:
    usual, own = {"days_unfed": known.pop("days_unfed", 0)}, known.pop("conditions", {})
    for id in ids:
        condition = dict(own.get(id, usual))
        adjustment = fatigue.get("adjustment", 0) + condition.pop("adjustment", 0)
        condition["fatigue"] = _without_defaults(fatigue | {"adjustment": adjustment})
        if condition := _without_defaults(condition):
            known.setdefault("conditions", {})[id] = condition


def _herd(holder: dict[str, Any], ids: list[str], condition: dict[str, Any]) -> dict[str, Any]:
    names = [mount.get("name", "") for mount in holder.get("mounts", ())]
    names = names or [f"mount of {id}" for id in ids]
    return dict.fromkeys(names, own) if (own := _without_defaults(condition)) else {}


def _without_defaults(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value}
