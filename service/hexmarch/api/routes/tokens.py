"""Replacing tokens, and adding, listing and revoking named ones."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import Path, Query, Response
from pydantic import AfterValidator

from hexmarch.api.http.bodies import QueryModel
from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import sender_of, token_secret
from hexmarch.api.http.policy import COMMAND, REFEREE, Policy
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, SESSION, Opened, opened, read
from hexmarch.api.http.session_commands import write_once
from hexmarch.fields import Input, Name, Output, spelled
from hexmarch.questions.base import new_seed
from hexmarch.store.sessions import tokens
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.retries import Reply
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.tokens import NamedToken
from hexmarch.store.sessions.transaction import Transaction

router = service_router("Tokens")
NameInPath = Annotated[Name, Path(description="As it was given when the token was made.")]
_DONE: dict[str, Any] = {"status_code": 204, "response_description": "It is done."}


def _fits_a_path(name: str) -> str:
    if "/" in name or name in (".", ".."):
        raise ValueError("A token's name goes in a path, so it has no / and is not . or ..")
    return name


class WhoseToken(Input):
    """Which token to make."""

    role: Annotated[Audience, spelled("role", Audience)]
    name: Annotated[Name, AfterValidator(_fits_a_path)] | None = None
    """The name that events give as `by`. Left out, the token is the role's one unnamed token."""


@dataclass(slots=True)
class NewToken(Output):
    """A token, which has replaced any of the same role and name."""

    role: Audience
    token: str
    name: str | None


@dataclass(slots=True)
class NamedTokens(Output):
    """The referees' tokens, and the players' of this session or of the common map."""

    tokens: list[NamedToken]
    token_name: str | None
    """The name of the token that asked. Null for the unnamed one, and for a service key."""


@router.post(f"{SESSION}/tokens")
@replace(COMMAND, command=False, takes=("Idempotency-Key", "If-Match"), gives=())
async def replace_token(request: RequestContext, whose: WhoseToken) -> NewToken:
    """Replace a token, or add a named one.

    A referee's works on the whole campaign. One that is replaced stops working at once, and streams
    opened with it end. So a retry with the same `Idempotency-Key` gets the same token, unless it is
    sent with the very token that was replaced.
    """
    secret = token_secret(request)

    def put(transaction: Transaction, session: Session) -> Reply:
        # A receipt keeps only the salt, which is no use without the caller's own credential.
        salt = new_seed()
        token = make_token(whose.role, secret, salt)
        tokens.put_token(transaction, session, whose.role, whose.name, token)
        return Reply(salt.encode(), session.revision)

    reply = await write_once(request, sender_of(request, also_match=digest(secret)), put)
    return NewToken(whose.role, make_token(whose.role, secret, reply.body.decode()), whose.name)


@router.post(f"{CAMPAIGN}/tokens")
@Policy("referee", refuses=(409,))
async def replace_campaign_token(request: RequestContext, whose: WhoseToken) -> NewToken:
    """Replace a campaign's token, or add a named one. A player's reads only the common map."""
    token = make_token(whose.role, token_secret(request), new_seed())

    def put(it: Opened) -> None:
        tokens.put_token(it.transaction, it.campaign, whose.role, whose.name, token)

    await request.app_state.store.writer.submit(request.lane, opened(request, put))
    return NewToken(whose.role, token, whose.name)


@router.get(f"{SESSION}/tokens")
@REFEREE
async def list_tokens(request: RequestContext) -> NamedTokens:
    """List the named tokens that work on a session."""
    return await _list(request)


@router.get(f"{CAMPAIGN}/tokens")
@REFEREE
async def list_campaign_tokens(request: RequestContext) -> NamedTokens:
    """List a campaign's named tokens, other than those of its parties' players."""
    return await _list(request)


class RevokeQuery(QueryModel):
    role: Audience | None = None
    """Whose token to revoke, if a referee and a player share the name. By default both."""


@router.delete(f"{SESSION}/tokens/{{name}}", **_DONE)
@REFEREE
async def revoke_token(
    request: RequestContext, name: NameInPath, query: Annotated[RevokeQuery, Query()]
) -> Response:
    """Revoke a named token. Streams opened with it end."""
    return await _revoke(request, name, query.role)


@router.delete(f"{CAMPAIGN}/tokens/{{name}}", **_DONE)
@REFEREE
async def revoke_campaign_token(
    request: RequestContext, name: NameInPath, query: Annotated[RevokeQuery, Query()]
) -> Response:
    """Revoke one of a campaign's named tokens."""
    return await _revoke(request, name, query.role)


async def _list(request: RequestContext) -> NamedTokens:
    def listed(it: Opened) -> NamedTokens:
        return NamedTokens(tokens.list_tokens(it.transaction, it.subject), it.transaction.actor)

    return await read(request, listed)


async def _revoke(request: RequestContext, name: str, role: Audience | None) -> Response:
    revoke = opened(request, lambda it: tokens.revoke_token(it.transaction, it.subject, name, role))
    await request.app_state.store.writer.submit(request.lane, revoke)
    return Response(status_code=204)
