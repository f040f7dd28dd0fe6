"""Parties that set out in a campaign, split, merge and share their maps."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from fastapi import Response
from msgspec import structs
from pydantic_core import from_json, to_json

from hexmarch.api.http.context import RequestContext
from hexmarch.api.http.idempotency import REPLAYED, sender_of, token_secret
from hexmarch.api.http.policy import COMMAND
from hexmarch.api.http.route import service_router
from hexmarch.api.http.session_access import CAMPAIGN, SESSION
from hexmarch.api.http.session_commands import play, run_command
from hexmarch.api.routes.registry import created_at
from hexmarch.dice.rolls import Rolling
from hexmarch.expedition.commands.merge import MergeOrder
from hexmarch.expedition.commands.split import SplitOrder
from hexmarch.expedition.referee.share import handle_share
from hexmarch.expedition.report import Report
from hexmarch.expedition.setup import NewParty
from hexmarch.questions.base import new_seed
from hexmarch.store.sessions import parties
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.changes import Changes
from hexmarch.store.sessions.creation import CreatedParty
from hexmarch.store.sessions.parties import PlayerToken
from hexmarch.store.sessions.retries import Reply, Sender

router = service_router("Campaigns")
_NEW_PARTY = replace(COMMAND, gives=("ETag", "Location", "Idempotent-Replayed"))


@dataclass(slots=True)
class SplitParty(CreatedParty):
    """The new session of a split."""

    report: Report
    """The report of the split for the party that stays."""


@router.post(f"{CAMPAIGN}/sessions", status_code=201, response_model=CreatedParty)
@replace(_NEW_PARTY, takes=("Idempotency-Key", "Hexmarch-User"), refuses=(409,))
async def add_party(request: RequestContext, new: NewParty) -> Response:
    """Set a party out in a campaign, with a copy of the common map."""
    sender = sender_of(request, also_match=digest(token_secret(request)))
    # The receipt is stored under the new session, so a retry must derive the same id.
    id = digest(f"{sender.campaign_id} {sender.key_hash or new_seed()}")[:16]
    return await _new_party(
        request, structs.replace(sender, session_id=id, if_match=None), parties.add_party, new
    )


@router.post(f"{SESSION}/split", status_code=201, response_model=SplitParty)
@_NEW_PARTY
async def split_party(request: RequestContext, order: SplitOrder) -> Response:
    """Divide a party.

    Each half has the map, the day's spent points and any lostness, and from now on its own dice.
    """
    sender = sender_of(request, also_match=digest(token_secret(request)))
    return await _new_party(request, sender, parties.split, order, secrets.token_hex(8))


async def _new_party(
    request: RequestContext, sender: Sender, command: Callable[..., Changes], *arguments: Any
) -> Response:
    secret, salt = token_secret(request), new_seed()

    def respond(reply: Reply) -> Response:
        made = from_json(reply.body)
        made["player_token"] = make_token("player", secret, made["player_token"])
        response = created_at(request, f"/sessions/{made['id']}", to_json(made))
        response.raw_headers += [REPLAYED] if reply.replayed else []
        return response.tagged(reply.revision)

    token = PlayerToken(salt, digest(make_token("player", secret, salt)))
    return await run_command(request, sender, command, *arguments, token, respond=respond)


@router.post(f"{SESSION}/merge", response_model=Report)
@COMMAND
async def merge_party(request: RequestContext, order: MergeOrder) -> Response:
    """Take in another party that is in the same true hex on the same day.

    They pool their maps and supplies, keep the lesser of their points, and have their bearings if
    either had.
    """
    return await run_command(request, sender_of(request), parties.merge, order)


@router.post(f"{SESSION}/share", response_model=Report)
@COMMAND
async def share_map(request: RequestContext, order: Rolling) -> Response:
    """Add the party's map to the common map, and take a copy, as a night in a settlement does."""
    return await play(request, handle_share, order)
