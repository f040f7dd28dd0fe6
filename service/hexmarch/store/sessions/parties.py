"""Commands that make or end a party of a campaign. Each returns `Changes`, unsaved."""

from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Select, func, select

from hexmarch import limits
from hexmarch.errors import Invalid, Refusal
from hexmarch.expedition.commands.merge import MergeOrder, handle_end, handle_merge, handle_revive
from hexmarch.expedition.commands.split import Division, SplitOrder, divide, handle_go, handle_stay
from hexmarch.expedition.events.company import Merged
from hexmarch.expedition.events.records import Undone
from hexmarch.expedition.model.views import referee_view
from hexmarch.expedition.procedures.company.reliance import built_on
from hexmarch.expedition.procedures.company.whereabouts import whereabouts_of
from hexmarch.expedition.setup import NewParty, first_state, handle_set_out
from hexmarch.fields import dump
from hexmarch.store.db.schema import HIDDEN, SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.campaign import Campaign
from hexmarch.store.sessions.changes import Changes, make_changes
from hexmarch.store.sessions.other_parties import as_other_party
from hexmarch.store.sessions.registry import check_room
from hexmarch.store.sessions.retries import key_reused
from hexmarch.store.sessions.rows import EntryTexts
from hexmarch.store.sessions.session import Session
from hexmarch.store.sessions.transaction import Transaction


class PlayerToken(NamedTuple):
    """A new party's player token. The stored reply holds only the salt, in the token's place."""

    salt: str
    hash: str


def require_not_ended(session: Session) -> None:
    if session.state.known.ended:
        raise Refusal("session_ended", "This party has ended. It can still be read.")


def add_party(
    transaction: Transaction, session: Session, new: NewParty, token: PlayerToken
) -> Changes:
    """Set a party out in the blank `session`."""
    if session.revision:
        raise key_reused()
    check_room_for_party(transaction, session, new.external_ref)
    head = session.campaign.head
    state = first_state(session.world, new, new.secrecy or head.secrecy, new.day)
    state.truth.number, state.known.players_may_order = session.number, new.players_may_order
    state.known.sight = state.known.sight if new.sight is None else new.sight
    first_published = _first_published(transaction, session.campaign)
    changes = make_changes(transaction, session, handle_set_out, new, state)
    changes.first_published = first_published
    changes.reply = b"{%b}" % _new_party(session, changes, new.external_ref, token)
    return changes


def split(
    transaction: Transaction, session: Session, order: SplitOrder, new_id: str, token: PlayerToken
) -> Changes:
    """Divide a party in two. Refuses an order that takes more than the party has."""
    require_not_ended(session)
    state, campaign = session.state, session.campaign
    halves = divide(session.world.rules, state, order)
    check_room_for_party(transaction, session, order.external_ref)
    new = transaction.attach_other_parties(Session(new_id, campaign))
    division = Division(*halves, session.world, session.id, new_id, new.number)
    first_published = _first_published(transaction, campaign)
    theirs = make_changes(transaction, new, handle_go, division, state)
    changes = make_changes(transaction, session, handle_stay, division)
    changes.first_published = first_published
    made = _new_party(new, theirs, order.external_ref, token)
    changes.reply, changes.tag = b'{%b,"report":%b}' % (made, changes.reply), theirs.tag
    changes.others = [replace(theirs, reply=b"")]
    return changes


def merge(transaction: Transaction, session: Session, order: MergeOrder) -> Changes:
    """Take in another party of this campaign, which ends. Refused with `not_together`."""
    require_not_ended(session)
    query = select(SESSIONS.c.id).where(SESSIONS.c.id == order.session, SESSIONS.c.id != session.id)
    if not (other := _party(transaction, session, query)):
        raise Invalid("The campaign has no other session with that id.", "/session")
    if other.state.known.ended:
        raise Refusal("session_ended", "The other party has already ended.")
    joining = as_other_party(transaction, other)
    why = Merged(other.state.known.party.name, session.state.known.party.name, session.id)
    theirs = make_changes(transaction, other, handle_end, why)
    changes = make_changes(transaction, session, handle_merge, joining)
    changes.others = [replace(theirs, reply=b"")]
    return changes


def undo_joint(transaction: Transaction, session: Session) -> list[Changes]:
    """The other party's side of taking back a split or a merge. Refused with `built_on`."""
    if not (joint := session.state.truth.joint):
        return []
    query = select(SESSIONS.c.id).where(SESSIONS.c.number == joint.party)
    if not (other := _party(transaction, session, query)):
        raise built_on("The other party has been deleted.")
    has_ended = as_other_party(transaction, other).state.known.ended
    if joint.kind == "merge" and has_ended:
        theirs = make_changes(transaction, other, handle_revive, None)
    elif joint.kind == "split" and not (has_ended or other.undo_depth):
        theirs = make_changes(transaction, other, handle_end, Undone("the split"))
    else:
        raise built_on("The other party has played since. Take its commands back first.")
    return [replace(theirs, reply=b"")]


def check_room_for_party(transaction: Transaction, session: Session, ref: str | None) -> None:
    """Refuse one more party with `limit_reached` or `ref_taken`."""
    transaction.flush()
    count = select(func.count()).where(SESSIONS.c.campaign_id == session.campaign.id)
    if (transaction.connection.scalar(count) or 0) >= limits.CAMPAIGN_PARTIES:
        detail = f"A campaign has at most {limits.CAMPAIGN_PARTIES:,} sessions. Delete some."
        raise Refusal("limit_reached", detail)
    check_room(transaction, SESSIONS, session.owner, ref)


def _first_published(transaction: Transaction, campaign: Campaign) -> EntryTexts:
    """Where a lone party is and has been, for a second to look up. Empty if it is not lone."""
    if not campaign.head.is_lone:
        return {}
    (first,) = transaction.sessions_of(campaign)
    _, world, state = as_other_party(transaction, first)
    key, whereabouts = whereabouts_of(state)
    explored = {("explored", id): step for id, step in world.first_steps().items()}
    entries = {**explored, ("whereabouts", key): whereabouts}
    return {place: codec.write_entry(place[0], value) for place, value in entries.items()}


def _party(transaction: Transaction, session: Session, query: Select[Any]) -> Session | None:
    """The session that `query` finds in this session's campaign."""
    query = query.where(SESSIONS.c.campaign_id == session.campaign.id, SESSIONS.c.owner != HIDDEN)
    id = transaction.connection.scalar(query)
    return transaction.find(id) if id else None


def _new_party(session: Session, changes: Changes, ref: str | None, token: PlayerToken) -> bytes:
    """Give `changes` their new row. Returns the fields of a `CreatedParty`."""
    assert changes.state
    changes.new_row = {"external_ref": ref, "player_hash": token.hash}
    view = referee_view(session.ids, session.world.rules, changes.state, *changes.counters[:2])
    fields = session.id.encode(), token.salt.encode(), dump(view)
    return b'"id":"%b","player_token":"%b","session":%b' % fields
