"""The tokens of a campaign and its sessions: one unnamed of each role, and any named ones."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, insert, or_, select, update

from hexmarch import limits
from hexmarch.errors import Refusal
from hexmarch.fields import Output
from hexmarch.store.db.schema import CAMPAIGNS, SESSIONS, TOKENS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.access import digest
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.codec import Audience
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction

Holder = Session | Campaign
"""The session or campaign that a player's token is for. A referee's is always the campaign's."""


@dataclass(slots=True)
class NamedToken(Output):
    """A token that has a name. The token itself is not kept."""

    name: str
    role: Audience
    created_at: str


def _parts(holder: Holder) -> tuple[Campaign, str]:
    return (holder.campaign, holder.id) if isinstance(holder, Session) else (holder, "")


def _of(holder: Holder) -> ColumnElement[bool]:
    campaign, session_id = _parts(holder)
    in_reach = or_(TOKENS.c.role == "referee", TOKENS.c.session_id == session_id)
    return and_(TOKENS.c.campaign_id == campaign.id, in_reach)


def put_token(
    transaction: Transaction, holder: Holder, role: Audience, name: str | None, token: str
) -> None:
    """Replace the token of this role and name, or add it. Refused with `limit_reached`."""
    (campaign, session_id), run = _parts(holder), transaction.connection.execute
    column: dict[str, Any] = {f"{role}_hash": digest(token)}
    if name is None and role == "player" and isinstance(holder, Session):
        run(update(SESSIONS).where(SESSIONS.c.id == session_id), column)
        holder.player_hash = digest(token)
    elif name is None:
        run(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign.id), column)
        campaign.set_head(campaign.head._replace(**column))
    else:
        same = and_(_of(holder), TOKENS.c.role == role, TOKENS.c.name == name)
        others = select(func.count()).where(TOKENS.c.campaign_id == campaign.id, ~same)
        if run(others).scalar_one() >= limits.NAMED_TOKENS:
            detail = f"A campaign has at most {limits.NAMED_TOKENS:,} named tokens."
            raise Refusal("limit_reached", detail)
        run(delete(TOKENS).where(same))
        row = {"campaign_id": campaign.id, "token_hash": digest(token), "role": role, "name": name}
        row |= {
            "session_id": session_id if role == "player" else "",
            "created_at": codec.timestamp(),
        }
        run(insert(TOKENS), row)


def list_tokens(transaction: Transaction, holder: Holder) -> list[NamedToken]:
    query = select(*TOKENS.c["name", "role", "created_at"]).where(_of(holder))
    return [NamedToken(*row) for row in sorted(map(tuple, transaction.connection.execute(query)))]


def revoke_token(
    transaction: Transaction, holder: Holder, name: str, role: Audience | None
) -> None:
    """Revoke the token with this name and `role`, or both roles'. Refused with `not_found`."""
    revoking = delete(TOKENS).where(_of(holder), TOKENS.c.name == name)
    revoking = revoking.where(TOKENS.c.role == role) if role else revoking
    if not transaction.connection.execute(revoking).rowcount:
        raise Refusal("not_found", "There is no token of that name.")
