"""A request, with who it is from and the state of the application."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from starlette.requests import Request, empty_receive
from starlette.types import Receive, Scope

from hexmarch import limits
from hexmarch.api.http.policy import Policy
from hexmarch.api.http.state import AppState
from hexmarch.errors import Invalid, Refusal
from hexmarch.rules.rulebook import HouseRules
from hexmarch.rules.ruleset import Ruleset
from hexmarch.settings import Settings
from hexmarch.store.fairness import Lane
from hexmarch.store.sessions.access import Caller, digest
from hexmarch.store.spool import Spool, new_folder, remove_folder

_FORWARDING = b"forwarded via x-real-ip x-forwarded-for x-forwarded-host x-forwarded-proto".split()
_DROPPED_BODY = {b"upgrade", b"transfer-encoding"}
"""Plain uvicorn drops the body of a request that offers an upgrade, and a chunked one has no length
to show that."""
LARGE_BODY = 64 * 1024
_SENT_TO_WORKERS = ("type", "method", "path", "root_path", "headers", "query_string", "path_params")


class RequestContext(Request):
    """What an endpoint of a `ServiceRoute` gets as its `Request`."""

    operation = ""
    policy: Policy
    in_worker = False
    is_admitted = False
    """The caller has been found to have the access that `policy` asks for."""
    is_counted = False
    """The request has been counted as an expensive call."""
    long_job = False
    """The request's computing is for a worker process, and it has a `folder` to remove."""
    folder: Path | None = None
    received: bytes | Spool = b""
    """The body, once it has been read."""

    def __init__(self, scope: Scope, receive: Receive, app_state: AppState) -> None:
        super().__init__(scope, receive)
        self.app_state = app_state
        self.raw_headers: dict[bytes, bytes] = dict(scope["headers"])
        # The server has already refused a Content-Length that is not a number.
        self.declared_length = int(self.raw_headers.get(b"content-length", 0))

    def __reduce__(self) -> tuple[Any, ...]:
        scope = {key: self.scope.get(key) for key in _SENT_TO_WORKERS}
        kept = {name: getattr(self, name) for name in ("policy", "folder", "received")}
        return _in_worker, (scope, self.app_state.settings), kept

    def header(self, name: bytes) -> str | None:
        value = self.raw_headers.get(name)
        return None if value is None else value.decode("latin-1")

    @property
    def content(self) -> bytes:
        """The body. A large one is read from its file, which only a worker should do."""
        received = self.received
        return received.whole() if isinstance(received, Spool) else received

    async def read_body(
        self, limit: int, admit_large: Callable[["RequestContext"], Awaitable[None]]
    ) -> None:
        """Set `received`, having called `admit_large` before taking in a large body.

        Refused with `too_large` past `limit` bytes, and `unreadable_json` if it is cut short.
        """
        body: bytes | Spool = b""
        size, more = 0, True
        while more and size <= limit and self.declared_length <= limit:
            if self._stream_consumed:
                # A dependency has read it already.
                chunk, more = self._body, False
            elif (message := await self._receive())["type"] == "http.disconnect":
                raise _cut_short()
            else:
                chunk, more = message.get("body", b""), message.get("more_body", False)
            size += len(chunk)
            if isinstance(body, Spool):
                body.write(chunk)
            elif size <= LARGE_BODY:
                self._body = body = body + chunk
            else:
                await admit_large(self)
                chunk, body = body + chunk, Spool(self.folder, self.declared_length)
                body.write(chunk)
        if more or size > limit:
            most = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} kB"
            raise Refusal("too_large", f"The body of this call is at most {most}.")
        if size < self.declared_length or (not size and self.raw_headers.keys() >= _DROPPED_BODY):
            raise _cut_short()
        self.received = body

    async def wait_for_hang_up(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def rules(self, choice: str | HouseRules) -> Ruleset:
        """The chosen ruleset. Refuses an unknown id, or house rules that are inconsistent."""
        return self.app_state.rulebook.resolve(choice)

    @property
    def session_id(self) -> str:
        return str(self.scope["path_params"]["session_id"])

    @property
    def campaign_id(self) -> str:
        return str(self.scope["path_params"].get("campaign_id", ""))

    @property
    def user(self) -> str | None:
        """The user that a service key names in `Hexmarch-User`. Refuses a malformed name."""
        if not (written := self.raw_headers.get(b"hexmarch-user")) or self.caller.owner is None:
            return None
        name = unquote_to_bytes(written).decode(errors="replace")
        if len(name) > limits.NAME_LENGTH or "\x00" in name:
            detail = f"Hexmarch-User is a name of at most {limits.NAME_LENGTH} characters."
            raise Invalid(detail, "/Hexmarch-User")
        return name

    @property
    def bearer(self) -> str:
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def caller(self) -> Caller:
        if bearer := self.bearer:
            token_hash = digest(bearer)
            return Caller(token_hash, self.app_state.owners.get(token_hash))
        if self.policy.token_in_url and (token := self.query_params.get("token")):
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
        """Whether the caller is on this machine, with no proxy or foreign page in between."""
        if not _is_loopback(self.address) or not self.raw_headers.keys().isdisjoint(_FORWARDING):
            return False
        # A page can have its own name resolve to this machine, and then only `Host` shows it.
        urls = self.header(b"origin"), (host := self.header(b"host")) and f"//{host}"
        try:
            return all(_is_loopback(urlsplit(url).hostname or "") for url in urls if url)
        except ValueError:
            return False

    def owner(self, or_local: bool = False) -> str:
        """The name of the caller's service key; with `or_local`, "" for a local caller.

        Refuses anyone else.
        """
        if (owner := self.caller.owner) is not None:
            return owner
        if or_local and self.is_local:
            return ""
        raise Refusal(
            "unauthorized",
            "This needs a service key, sent as Authorization: Bearer <key>. "
            "The server's operator sets keys in HEXMARCH_API_KEYS.",
        )

    @property
    def lane(self) -> Lane:
        owners, ids = self.app_state.owners, self.scope["path_params"]
        session_id = ids.get("session_id") or ids.get("campaign_id", "")
        return Lane((owners and self.caller.owner) or self.address, self.operation, session_id)

    def count_expensive(self) -> None:
        """Count this request as an expensive call, once only. Refused with `rate_limited`."""
        if not self.is_counted:
            self.is_counted = True
            self.app_state.rate_limits.admit(self.limited_address, 1)

    def begin_long_job(self) -> None:
        """Count this as a long job, until `end_long_job`. Refused if the caller has too many."""
        if not self.long_job:
            self.count_expensive()
            self.app_state.rate_limits.begin_job(self.lane)
            self.long_job, self.folder = True, new_folder()

    def end_long_job(self) -> None:
        if self.long_job and self.folder:
            self.long_job = False
            self.app_state.rate_limits.end_job(self.lane)
            remove_folder(self.folder)


def _cut_short() -> Refusal:
    return Refusal("unreadable_json", "The body that the request declared did not all arrive.")


worker_states: list[AppState] = []
"""A worker process's own state, made at its first job."""


def _in_worker(scope: Scope, settings: Settings) -> RequestContext:
    if not worker_states:
        worker_states.append(AppState(settings))
    request = RequestContext(scope, empty_receive, worker_states[0])
    request.in_worker = request.is_counted = True
    return request


@lru_cache(maxsize=16)
def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback or address.is_unspecified


def route_path(scope: Scope) -> str:
    """The request's path, without a proxy's prefix."""
    path: str = scope["path"]
    rest = path.removeprefix(scope.get("root_path") or "")
    return rest if rest.startswith("/") else path
