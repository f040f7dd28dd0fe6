"""The ways in which a request can fail. Each has a stable code and changes nothing."""

import logging
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from math import ceil

from hexmarch import budget

STATUS_BY_CODE = {
    "unreadable_json": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "roll_needed": 409,
    "not_adjacent": 409,
    "no_points_left": 409,
    "terrain_barred": 409,
    "terrain_needed": 409,
    "day_already_started": 409,
    "already_forced": 409,
    "already_foraged": 409,
    "already_travelled": 409,
    "only_travel": 409,
    "too_tired": 409,
    "no_water": 409,
    "not_here": 409,
    "cannot_push": 409,
    "no_route": 409,
    "no_goal": 409,
    "nothing_to_undo": 409,
    "nothing_to_reveal": 409,
    "limit_reached": 409,
    "ref_taken": 409,
    "not_together": 409,
    "cannot_share": 409,
    "built_on": 409,
    "edit_conflict": 409,
    "session_ended": 409,
    "waiting_for_referee": 409,
    "stale_revision": 412,
    "too_large": 413,
    "unsupported_media_type": 415,
    "invalid_input": 422,
    "idempotency_key_reused": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "overloaded": 503,
    "database_unavailable": 503,
}


class Refusal(Exception):
    """A request that will not be carried out.

    `detail` is fit to show to players; anything secret goes in `referee_detail`.
    """

    def __init__(self, code: str, detail: str, referee_detail: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.referee_detail = referee_detail


class Invalid(Refusal):
    """Input that is wrong whatever the state of play, with a JSON Pointer to each fault."""

    def __init__(
        self,
        detail: str,
        pointer: str = "",
        *more: tuple[str, str],
        referee_detail: str | None = None,
    ) -> None:
        """`more` are further faults, each a pointer and a detail."""
        super().__init__("invalid_input", detail, referee_detail)
        self.faults = [(pointer, detail), *more]

    def under(self, prefix: str) -> "Invalid":
        """The same faults, as seen from the document that holds the input at `prefix`."""
        (pointer, detail), *more = [(prefix + pointer, text) for pointer, text in self.faults]
        return Invalid(detail, pointer, *more)


class OptionNeeded(Invalid):
    """A file cannot be read until the caller sends `option`, probably as `value`."""

    def __init__(self, detail: str, option: str, value: str | None) -> None:
        super().__init__(detail, f"/{option}")
        self.option = option
        self.value = value


class Stale(Exception):
    """Another command was saved first, so the one that a worker played must be played again."""


def as_refusal(error: Exception) -> Refusal:
    """`error` if it is a refusal. Anything else is logged, and becomes `internal_error`."""
    if isinstance(error, Refusal):
        return error
    # The message is left out of the log, since it may quote a token, a seed or a secret.
    trace = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("hexmarch").error("Unexpected %s\n%s", type(error).__name__, trace)
    return Refusal("internal_error", "Something went wrong in the server.")


def megabytes(size: float) -> str:
    """A size for a message, rounded up."""
    return f"{ceil(size / 2**20):,} MB"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `what`, and suggest the nearest that are."""
    names = list(known)
    start = f"Unknown {what} {name[:60]!r}."
    if nearest := get_close_matches(name[:60].lower(), map(_budgeted, names)):
        return f"{start} Did you mean {' or '.join(nearest)}?"
    return f"{start} Choose from: {', '.join(names[:50])}." if names else f"{start} There are none."


def _budgeted(name: str) -> str:
    """`name`, having spent budget on it: comparing two long names can take milliseconds."""
    budget.spend(1 + len(name) // 10)
    return name
