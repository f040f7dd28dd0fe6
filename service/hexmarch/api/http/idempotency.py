"""What tells a repeat of a request from a new one: its `Idempotency-Key`, sender and body."""

import json
from codecs import BOM_UTF8
from typing import Any

from pydantic_core import from_json

from hexmarch.api.http.context import RequestContext, route_path
from hexmarch.store.sessions.access import digest
from hexmarch.store.sessions.retries import Sender

REPLAYED = b"idempotent-replayed", b"true"
_in_order = json.JSONEncoder(sort_keys=True).encode


def sender_of(request: RequestContext, also_match: str = "") -> Sender:
    """Who sent this request, and on what conditions. A repeat must have the same `also_match`."""
    caller, role, key_hash, whole = request.caller, request.policy.role, None, ""
    if key := request.raw_headers.get(b"idempotency-key"):
        # Each player token has its own space of keys, separate from the referees'.
        own = b"" if role == "referee" else f"\0{caller.token_hash}".encode()
        key_hash, whole = digest(key + own), request_hash(request) + also_match
    id, if_match = request.scope["path_params"].get("session_id", ""), request.header(b"if-match")
    return Sender(id, caller, if_match, key_hash, whole, role, request.user, request.campaign_id)


def token_secret(request: RequestContext) -> bytes:
    """The secret from which, with a salt, a new token is derived. The database never holds it."""
    return f"{request.bearer} {request.header(b'idempotency-key')}".encode()


def request_hash(request: RequestContext, body: str | None = None) -> str:
    """A hash of the request that ignores its body's spacing and order of fields.

    Pass a digest as `body` when the real body is too large to parse and sort.
    """
    body = body or _in_order(json_of(request))
    return digest(f"{request.method} {route_path(request.scope)} {body}")


def json_of(request: RequestContext) -> Any:
    """The body as plain values, once its model has accepted it."""
    return from_json(request.content.removeprefix(BOM_UTF8) or b"{}")
