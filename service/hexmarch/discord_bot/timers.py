"""A view's timers in words."""

from hexmarch.discord_bot.client import Json
from hexmarch.discord_bot.messages import counted, short, small_print

IN_FOOTER = 4


def timers_of(view: Json) -> list[str]:
    """Soonest first. Only the referee's view has the secret ones."""
    secret = [it | {"secret": True} for it in view.get("secret_timers", [])]
    return [_timer(it) for it in sorted([*view["timers"], *secret], key=_due)]


def timers_footer(view: Json) -> str:
    """A further line for a footer, with its line break, if there are any."""
    if not (timers := timers_of(view)):
        return ""
    more = len(timers[IN_FOOTER:])
    return "\n" + small_print(*timers[:IN_FOOTER], f"and {more} more" if more else None)


def _due(timer: Json) -> tuple[int, bool, int]:
    """On its last day, a timer of days outlasts any of hours."""
    return timer["days_left"], "minutes_left" not in timer, timer.get("minutes_left", 0)


def _timer(timer: Json) -> str:
    name = short(timer["name"]) + (" (secret)" if "secret" in timer else "")
    if "minutes_left" in timer:
        left = f"{_duration(timer['minutes_left'])} left"
    elif timer["days_left"] > 1:
        left = f"{counted(timer['days_left'], 'day')} left"
    else:
        left = "until dawn"
    for unit in "day", "hour":
        if period := timer.get(f"repeat_{unit}s"):
            left += f", then every {counted(period, unit) if period > 1 else unit}"
    return f"{name}: {left}"


def _duration(minutes: int) -> str:
    hours, minutes = divmod(max(minutes, 0), 60)
    days, hours = divmod(hours, 24)
    parts = (days, "day"), (hours, "hour"), (minutes, "minute")
    return " ".join(counted(*it) for it in parts if it[0]) or "no time"
