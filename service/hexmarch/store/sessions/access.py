"""Who may see or change a campaign, or one of its sessions."""

import hmac
from base64 import urlsafe_b64encode
from hashlib import sha256

from msgspec import Struct
from sqlalchemy import Connection, select

from hexmarch.errors import Refusal
from hexmarch.store.db.schema import HIDDEN, SESSIONS, TOKENS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.session import Session

_NAMED = Prepared(select(*TOKENS.c["role", "session_id", "name"]).where(*by_key(TOKENS)))
_OF_A_PARTY = Prepared(select(SESSIONS.c.id).where(*by_key(SESSIONS, "campaign_id", "player_hash")))


class Caller(Struct, frozen=True):
    token_hash: str = ""
    owner: str | None = None
    """The name of the caller's service key."""
    in_url: bool = False
    """The token came as `?token=`. URLs end up in logs, so only a player token works there."""


def digest(secret: str | bytes) -> str:
    return sha256(secret.encode() if isinstance(secret, str) else secret).hexdigest()


def make_token(role: Audience, secret: bytes, salt: str) -> str:
    mac = hmac.digest(secret, f"{role}:{salt}".encode(), "sha256")
    return f"{role}_{urlsafe_b64encode(mac[:24]).decode()}"


def admit(
    connection: Connection, target: Session | Campaign | None, caller: Caller, role: Audience
) -> str | None:
    """Refuse a caller who may not act as `role`. Returns the name of their token, if it has one.

    A target that does not exist is refused just as someone else's is.
    """
    campaign, session = (target.campaign, target) if isinstance(target, Session) else (target, None)
    if campaign is None or campaign.head.owner == HIDDEN or (session and session.owner == HIDDEN):
        held, name = None, None
    elif caller.owner is not None:
        held, name = "referee" if campaign.head.owner == caller.owner else None, None
    else:
        held, name = _role_of(connection, campaign, session, caller.token_hash)
    if caller.owner is not None and not held:
        raise Refusal("not_found", "This key has no such session or campaign.")
    if held == "player" and role == "referee":
        raise Refusal("forbidden", "Only the referee may do that.")
    if caller.in_url and held != "player":
        raise Refusal("unauthorized", "Only the session's player token works as ?token=.")
    if not held:
        detail = "Send this session's token, as Authorization: Bearer <token>."
        raise Refusal("unauthorized", detail)
    return name


def _role_of(
    connection: Connection, campaign: Campaign, session: Session | None, token_hash: str
) -> tuple[str | None, str | None]:
    """A token's role and name. A player's works on its own party and its campaign, no other."""
    if hmac.compare_digest(token_hash, campaign.head.referee_hash):
        return "referee", None
    if hmac.compare_digest(token_hash, (session or campaign.head).player_hash):
        return "player", None
    key = {"campaign_id": campaign.id, "token_hash": token_hash, "player_hash": token_hash}
    for role, session_id, name in _NAMED(connection, key):
        if role == "referee" or not session or session.id == session_id:
            return role, name
    return ("player" if not session and _OF_A_PARTY(connection, key) else None), None
