"""Making a change once, on the revision that its sender saw: `Idempotency-Key` and `If-Match`."""

import zlib
from collections.abc import Callable
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import select

from hexmarch.errors import Refusal
from hexmarch.store.db.schema import RECEIPTS
from hexmarch.store.db.statements import Prepared, by_key
from hexmarch.store.sessions.access import Caller
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

_KEPT = ("request_hash", "revision", "reply")
_RECEIPT = Prepared(select(*RECEIPTS.c[*_KEPT]).where(*by_key(RECEIPTS)))


class Reply(NamedTuple):
    body: bytes
    revision: int
    replayed: bool = False


class Sender(NamedTuple):
    """Who asks for a change to a session, and on what conditions."""

    session_id: str
    caller: Caller
    if_match: str | None
    key_hash: str | None
    """Of the `Idempotency-Key`."""
    request_hash: str


def change_once(
    transaction: Transaction, sender: Sender, change: Callable[..., Reply], *arguments: Any
) -> Reply:
    """Call `change(transaction, session, *arguments)`, or repeat the reply that it gave before.

    Refuses a caller who is not the referee, a key used for another request, and a stale revision.
    """
    session = transaction.open(sender.session_id, sender.caller, "referee")
    key = {"session_id": session.id, "key_hash": sender.key_hash}
    if sender.key_hash and (first := _first_reply(transaction, key, sender.request_hash)):
        return first
    require_revision(session, sender.if_match)
    reply = change(transaction, session, *arguments)
    if sender.key_hash:
        kept = sender.request_hash, reply.revision, zlib.compress(reply.body, 1)
        transaction.add("receipt", [key | dict(zip(_KEPT, kept, strict=True))])
    return reply


def _first_reply(transaction: Transaction, key: dict[str, Any], request_hash: str) -> Reply | None:
    held = [
        itemgetter(*_KEPT)(row) for row in transaction.held("receipt") if key.items() <= row.items()
    ]
    for first_hash, revision, body in held or _RECEIPT(transaction.connection, key):
        if first_hash != request_hash:
            raise key_reused()
        return Reply(zlib.decompress(body), revision, replayed=True)
    return None


def require_revision(session: Session, if_match: str | None) -> None:
    """Refuse with `stale_revision` if there is an `If-Match` that names another."""
    if if_match is None:
        return
    # A proxy that compresses replies marks their tags as weak.
    tags = {tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")}
    if "*" not in tags and str(session.revision) not in tags:
        detail = "The session has changed since it was last read."
        raise Refusal("stale_revision", detail, f"It is now at revision {session.revision}.")


def key_reused() -> Refusal:
    return Refusal("idempotency_key_reused", "That Idempotency-Key was used for another request.")
