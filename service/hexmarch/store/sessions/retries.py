"""Making a change once, on the revision that its sender saw: `Idempotency-Key` and `If-Match`."""

import zlib
from collections.abc import Callable
from operator import itemgetter
from time import time
from typing import Any

from msgspec import Struct
from sqlalchemy import select

from hexmarch import budget, limits
from hexmarch.errors import Refusal
from hexmarch.store.db.schema import RECEIPTS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions.access import Caller
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction
from hexmarch.store.spool import PIECE

_COMPRESS_ABOVE = 8 * 1024
"""A smaller reply is stored uncompressed, since compressing takes a tenth of a command's time."""
_KEPT = ("request_hash", "revision", "reply")
_RECEIPT = Prepared(select(*RECEIPTS.c[*_KEPT]).where(*by_key(RECEIPTS)))


class Reply(Struct, frozen=True):
    body: bytes
    revision: int
    """The reply's `ETag`: the session's revision, or for players their last event's number."""
    replayed: bool = False


class Sender(Struct, frozen=True):
    """Who asks for a change to a session, and on what conditions."""

    session_id: str
    caller: Caller
    if_match: str | None
    key_hash: str | None
    """The hash of the `Idempotency-Key`."""
    request_hash: str
    role: Audience = "referee"
    user: str | None = None
    """The user that a service key is acting for."""
    campaign_id: str = ""
    """The campaign to make the session in. Empty unless the request adds a party."""


def open_for(transaction: Transaction, sender: Sender) -> Session:
    """Open the sender's session, blank for a new party. Refuses a caller who lacks the role."""
    if sender.campaign_id:
        campaign = transaction.open_campaign(sender.campaign_id, sender.caller, sender.role)
        found = transaction.find(sender.session_id)
        session = transaction.attach_other_parties(found or Session(sender.session_id, campaign))
    else:
        session = transaction.open(sender.session_id, sender.caller, sender.role)
    transaction.actor = sender.user or transaction.actor
    return session


def change_once(
    transaction: Transaction, sender: Sender, change: Callable[..., Reply], *arguments: Any
) -> Reply:
    """Call `change(transaction, session, *arguments)`, or repeat the reply that it gave before.

    Refuses a caller who lacks the role, a key used for another request, and a stale revision.
    """
    session = open_for(transaction, sender)
    if first := earlier_reply(transaction, session, sender):
        return first
    reply = change(transaction, session, *arguments)
    if sender.key_hash:
        transaction.add("receipt", receipts_for(sender, reply))
    return reply


def receipts_for(sender: Sender, reply: Reply) -> list[dict[str, Any]]:
    """The row that lets the reply be repeated, if the sender gave a key."""
    if not sender.key_hash:
        return []
    receipt = {
        "session_id": sender.session_id,
        "key_hash": sender.key_hash,
        "request_hash": sender.request_hash,
        "revision": reply.revision,
        "reply": _compressed(reply.body),
        "expires": int(time()) + limits.RECEIPT_DAYS * 24 * 60 * 60,
    }
    return [receipt]


def check_reply_size(size: int) -> None:
    """Raise `Overrun` for a large reply, which a worker can hand over in a file."""
    budget.check_parse_size(size * limits.QUICK_BYTES // PIECE)


def _compressed(body: bytes) -> bytes:
    if len(body) > _COMPRESS_ABOVE:
        return zlib.compress(body, 1)
    # Even with no compression, zlib is slow to set up its usual 256 kB of tables.
    packer = zlib.compressobj(0, wbits=9, memLevel=1)
    return packer.compress(body) + packer.flush()


def _decompressed(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    start = unpacker.decompress(packed, 2 * PIECE)
    check_reply_size(len(start))
    return start + unpacker.flush()


def earlier_reply(transaction: Transaction, session: Session, sender: Sender) -> Reply | None:
    """What this request was told before, or None if it is new and may go ahead."""
    if sender.key_hash and not transaction.take_unused_key(session.id, sender.key_hash):
        key = {"session_id": session.id, "key_hash": sender.key_hash}
        held = [
            itemgetter(*_KEPT)(it)
            for it in transaction.pending("receipt")
            if it["key_hash"] == sender.key_hash and it["session_id"] == session.id
        ]
        for first_hash, revision, body in held or _RECEIPT(transaction.connection, key):
            if first_hash != sender.request_hash:
                raise key_reused()
            return Reply(_decompressed(body), revision, replayed=True)
    require_revision(session, sender.if_match, sender.role)
    return None


def require_revision(session: Session, if_match: str | None, role: Audience = "referee") -> None:
    """Refuse with `stale_revision` if `If-Match` names another revision."""
    if if_match is None:
        return
    # A proxy that compresses a reply makes its tag `W/"5"`, or `"5-gzip"`.
    tags = {
        it.strip().removeprefix("W/").strip('"').partition("-")[0] for it in if_match.split(",")
    }
    tag = session.revision if role == "referee" else session.counters.last_player_event
    if "*" not in tags and str(tag) not in tags:
        detail = "The session has changed since it was last read."
        raise Refusal("stale_revision", detail, f"It is now at revision {session.revision}.")


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "That Idempotency-Key was used for another request.")
