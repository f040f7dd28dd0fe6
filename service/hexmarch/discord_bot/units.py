"""Travel points in a ruleset's `unit`, such as miles or hours."""

from fractions import Fraction

from hexmarch.discord_bot.client import Json

_FRACTIONS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_POINT = "travel point"


def cost_in(unit: Json, points: int) -> str:
    """For a button, as `2 pts`, `1½ watches` or `1 hour 36 minutes`."""
    return _amount(_shortened(unit, "pt"), points)


def left_today(unit: Json, points: Json) -> str:
    """From a view's `travel_points`, as `16 of 24 miles left`."""
    unit, left, total = _shortened(unit, "point"), points["remaining"], points["total"]
    has_parts = unit.get("point_name") and (left % unit["points"] or total % unit["points"])
    told = _amount(unit, left) if has_parts else _figure(unit, left)
    return f"{told} of {_amount(unit, total)} left"


def _shortened(unit: Json, name: str) -> Json:
    return unit | {"name": name} if unit["name"] == _POINT else unit


def _amount(unit: Json, points: int) -> str:
    whole, rest = divmod(points, unit["points"])
    if rest and (part := unit.get("point_name")):
        parts = f"{rest} {part}{'s' if rest > 1 else ''}"
        return f"{_amount(unit, points - rest)} {parts}" if whole else parts
    is_single = 0 < points <= unit["points"]
    name = unit["name"] if is_single else unit.get("plural") or f"{unit['name']}s"
    return f"{_figure(unit, points)} {name}"


def _figure(unit: Json, points: int) -> str:
    whole, rest = divmod(points, unit["points"])
    if part := _FRACTIONS.get(str(Fraction(rest, unit["points"]))):
        return f"{whole or ''}{part}"
    return f"{round(points / unit['points'], 2):,g}"
