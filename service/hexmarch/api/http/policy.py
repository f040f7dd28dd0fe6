"""What a route declares beyond its signature: who may call it, its limits and its headers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from hexmarch import limits

F = TypeVar("F", bound=Callable[..., Any])
Access = Literal["anyone", "creator", "key", "operator", "referee", "player"]


@dataclass(frozen=True)
class Policy:
    """A decorator that every endpoint must have, beneath the router's own."""

    access: Access
    long_job: bool = False
    """The endpoint is rate-limited and run in a worker process, however small its body."""
    command: bool = False
    """The endpoint ends in `play`, so a worker process can run all of it if its body is large."""
    body_limit: int = limits.BODY_BYTES
    value_limit: int = limits.JSON_VALUES
    token_in_url: bool = False
    needs_body: bool = False
    """No one field of the body is required, but the endpoint needs one of several."""
    takes: tuple[str, ...] = ()
    """The request headers, and shared query parameters, that the endpoint heeds."""
    gives: tuple[str, ...] = ()
    """The headers of a successful reply."""
    refuses: tuple[int, ...] = ()
    """The statuses of refusal, besides those for the credential, the input and the load."""

    @property
    def role(self) -> Literal["referee", "player"]:
        """The role that the caller needs in the session or campaign that the path names."""
        return "player" if self.access == "player" else "referee"

    def __call__(self, endpoint: F) -> F:
        if hasattr(endpoint, "policy"):
            raise TypeError(f"{endpoint.__name__} has a Policy already, and only one can hold.")
        vars(endpoint)["policy"] = self
        return endpoint


ANYONE, REFEREE, PLAYER = Policy("anyone"), Policy("referee"), Policy("player")
COMMAND = Policy(
    "referee",
    command=True,
    takes=("Idempotency-Key", "If-Match", "Hexmarch-User"),
    gives=("ETag", "Idempotent-Replayed"),
    refuses=(409, 412),
)
