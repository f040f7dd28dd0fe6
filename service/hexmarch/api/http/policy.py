"""What a route declares beyond its signature: who may call it, its limits and its headers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from hexmarch import limits

F = TypeVar("F", bound=Callable[..., Any])
Access = Literal["anyone", "creator", "key", "operator", "referee", "player"]


@dataclass(frozen=True)
class Policy:
    """Decorates an endpoint, beneath the router's own decorator."""

    access: Access = "anyone"
    long_job: bool = False
    """It is rate-limited and run in a worker process, however small its body."""
    command: bool = False
    """It ends in `play`, and so can be run whole in a worker process if its body is large."""
    body_limit: int = limits.BODY_BYTES
    value_limit: int = limits.JSON_VALUES
    token_in_url: bool = False
    needs_body: bool = False
    """No one field of its body is required, but it needs one of several."""
    takes: tuple[str, ...] = ()
    """The request headers, and shared query parameters, that it heeds."""
    gives: tuple[str, ...] = ()
    """The headers of a successful reply."""
    refuses: tuple[int, ...] = ()
    """Its statuses of refusal, besides those for its credential, its input and its load."""

    def __call__(self, endpoint: F) -> F:
        vars(endpoint)["policy"] = self
        return endpoint


REFEREE, PLAYER = Policy("referee"), Policy("player")
COMMAND = Policy(
    "referee",
    command=True,
    takes=("Idempotency-Key", "If-Match", "Hexmarch-User"),
    gives=("ETag", "Idempotent-Replayed"),
    refuses=(409, 412),
)
