"""Turning a snapshot of format 1 or 2 into one of format 3, for the migration and for imports."""

from typing import Any

from hexmarch.fields import adapter
from hexmarch.travel.party import Party

_OF_THE_DAY = (
    "course_checked",
    "effect",
    "veered_steps",
    "slow_progress",
    "slow_search",
    "halfway_checked",
    "checks_due",
    "thrown",
)


def upgrade_state(state: dict[str, Any]) -> None:
    """Gather the day's secrets in one record, and give each member their own hunger."""
    truth, known = state["truth"], state["known"]
    if today := {name: truth.pop(name) for name in _OF_THE_DAY if name in truth}:
        truth["today"] = today
    if days := known.pop("days_unfed", 0):
        # Format 1 stored no ids, which a `Party` makes from the names.
        ids, own = adapter(Party).validate_python(known["party"]).ids, known.get("conditions", {})
        conditions = {id: own.get(id, {"days_unfed": days}) for id in ids}
        known["conditions"] = {id: it for id, it in conditions.items() if it}
