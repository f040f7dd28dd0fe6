"""A request, with who it is from and the state of the application."""

from ipaddress import ip_address
from time import perf_counter
from typing import Any
from urllib.parse import urlsplit

from starlette.requests import Request, empty_receive
from starlette.types import Receive, Scope

from hexmarch import limits
from hexmarch.api.http.rate_limits import STALL_SECONDS
from hexmarch.api.http.state import AppState
from hexmarch.errors import Refusal
from hexmarch.rules.rulebook import HouseRules
from hexmarch.rules.ruleset import Ruleset
from hexmarch.settings import Settings
from hexmarch.store.sessions.access import Caller, digest

_FORWARDING = b"forwarded via x-real-ip x-forwarded-for x-forwarded-host x-forwarded-proto".split()
_SENT_TO_WORKERS = ("type", "method", "path", "root_path", "headers", "query_string", "path_params")


class RequestContext(Request):
    """What an endpoint of a `ServiceRoute` gets as its `Request`."""

    token_in_url = in_worker = False
    long_job = False
    """It has been counted as expensive, and its computing is for a worker process."""
    content = b""
    """The body, once it has been read."""

    def __init__(self, scope: Scope, receive: Receive, app_state: AppState) -> None:
        super().__init__(scope, receive)
        self.app_state = app_state
        self.raw_headers: dict[bytes, bytes] = dict(scope["headers"])
        # The server has already refused a Content-Length that is not a number.
        self.declared_length = int(self.raw_headers.get(b"content-length", 0))
        self.working_since = 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        scope = {key: self.scope.get(key) for key in _SENT_TO_WORKERS}
        return _in_worker, (scope, self.app_state.settings, self.token_in_url)

    def header(self, name: bytes) -> str | None:
        value = self.raw_headers.get(name)
        return None if value is None else value.decode("latin-1")

    async def read_body(self, limit: int) -> bytes:
        """Refused with `too_large` past `limit` bytes, and `unreadable_json` if it is cut short."""
        # A dependency may have read it already.
        chunks, size, more = [], 0, True
        if self._stream_consumed:
            chunks, size, more = [self._body], len(self._body), False
        while more and size <= limit and self.declared_length <= limit:
            message = await self._receive()
            if message["type"] == "http.disconnect":
                raise Refusal("unreadable_json", "The body was cut short.")
            chunks.append(message.get("body", b""))
            size, more = size + len(chunks[-1]), message.get("more_body", False)
        if more or size > limit:
            raise Refusal("too_large", f"The body of this call is at most {limit // 2**20} MB.")
        self._body = b"".join(chunks)
        return self._body

    def rules(self, choice: str | HouseRules) -> Ruleset:
        """Refuses an unknown id, or house rules that do not hold together."""
        return self.app_state.rulebook.resolve(choice)

    @property
    def session_id(self) -> str:
        return str(self.scope["path_params"]["session_id"])

    @property
    def bearer(self) -> str:
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def caller(self) -> Caller:
        if bearer := self.bearer:
            token_hash = digest(bearer)
            return Caller(token_hash, self.app_state.owners.get(token_hash))
        if self.token_in_url and (token := self.query_params.get("token")):
            return Caller(digest(token), in_url=True)
        return Caller()

    @property
    def address(self) -> str:
        return str((self.scope.get("client") or [""])[0])

    @property
    def limited_address(self) -> str | None:
        """The address to count work against; None on this machine, or with a service key."""
        return None if self.is_local or self.caller.owner is not None else self.address

    @property
    def is_local(self) -> bool:
        """From this machine: not through a proxy, nor from a page that was served elsewhere."""
        if not _is_loopback(self.address) or not self.raw_headers.keys().isdisjoint(_FORWARDING):
            return False
        origin = self.header(b"origin")
        try:
            return origin is None or _is_loopback(urlsplit(origin).hostname or "")
        except ValueError:
            return False

    def owner(self, or_local: bool = False) -> str:
        """The name of the caller's service key, or with `or_local` "". Refuses other callers."""
        if (owner := self.caller.owner) is not None:
            return owner
        if or_local and self.is_local:
            return ""
        raise Refusal(
            "unauthorized",
            "This needs a service key, sent as Authorization: Bearer <key>. "
            "The server's operator sets keys in HEXMARCH_API_KEYS.",
        )

    def count_expensive(self) -> None:
        self.app_state.rate_limits.count_expensive(self.limited_address)

    def is_overdue(self) -> bool:
        allowed = limits.BATCH_SECONDS if self.in_worker else STALL_SECONDS
        return perf_counter() - self.working_since > allowed


worker_states: list[AppState] = []
"""A worker process's own, made at its first job."""


def _in_worker(scope: Scope, settings: Settings, token_in_url: bool) -> RequestContext:
    if not worker_states:
        worker_states.append(AppState(settings))
    request = RequestContext(scope, empty_receive, worker_states[0])
    request.in_worker, request.token_in_url = True, token_in_url
    request.working_since = perf_counter()
    return request


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def route_path(scope: Scope) -> str:
    """The request's path, without a proxy's prefix."""
    path: str = scope["path"]
    rest = path.removeprefix(scope.get("root_path") or "")
    return rest if rest.startswith("/") else path
