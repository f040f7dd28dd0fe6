"""Who may see or change a session."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256
from typing import NamedTuple, Protocol

from hexmarch.errors import Refusal
from hexmarch.store.sessions.codec import Audience


class Caller(NamedTuple):
    token_hash: str = ""
    owner: str | None = None
    """The name of the caller's service key."""
    in_url: bool = False
    """URLs end up in histories and logs, so only a player token works there."""


class Guarded(Protocol):
    owner: str
    referee_hash: str
    player_hash: str


def digest(secret: str | bytes) -> str:
    return sha256(secret.encode() if isinstance(secret, str) else secret).hexdigest()


def make_token(role: Audience, secret: bytes, salt: str) -> str:
    mac = hmac.digest(secret, f"{role}:{salt}".encode(), "sha256")
    return f"{role}_{urlsafe_b64encode(mac[:24]).decode()}"


def admit(session: Guarded | None, caller: Caller, role: Audience) -> None:
    """Refuse a caller who may not act as `role`. A missing session looks like any other."""
    if caller.owner is not None:
        if session is None or session.owner != caller.owner:
            raise Refusal("not_found", "This key has no such session.")
    elif session and hmac.compare_digest(caller.token_hash, session.player_hash):
        if role == "referee":
            raise Refusal("forbidden", "Only the referee may do that.")
    elif caller.in_url:
        raise Refusal("unauthorized", "Only the session's player token works as ?token=.")
    elif not (session and hmac.compare_digest(caller.token_hash, session.referee_hash)):
        raise Refusal(
            "unauthorized", "Send this session's token, as Authorization: Bearer <token>."
        )
