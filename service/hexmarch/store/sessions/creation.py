"""Storing a new campaign, which may be a campaign of one."""

import secrets
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select, update

from hexmarch.atlas.unused_tables import UnusedTable
from hexmarch.errors import Refusal
from hexmarch.expedition.model.views import RefereeView
from hexmarch.fields import Output
from hexmarch.store.db.locks import exclude_other_servers
from hexmarch.store.db.schema import CAMPAIGNS, HIDDEN, NO_TOKEN, SESSIONS
from hexmarch.store.sessions import codec
from hexmarch.store.sessions.access import digest, make_token
from hexmarch.store.sessions.new_rows import NewRows
from hexmarch.store.sessions.registry import check_room
from hexmarch.store.sessions.removal import TO_DELETE, UNREACHABLE
from hexmarch.store.sessions.retries import key_reused
from hexmarch.store.sessions.transaction import Transaction

_MADE_WITH = select(CAMPAIGNS).where(CAMPAIGNS.c.creation_key == bindparam("key"))


@dataclass(slots=True)
class CreatedSession(Output):
    """A new session. Keep the tokens: the server holds only their hashes."""

    id: str
    referee_token: str
    player_token: str
    seed: str
    """Whoever has the seed can foretell the dice."""
    session: RefereeView
    warnings: list[str]
    """A warning for each table that play on this map will never draw."""
    warning_details: list[UnusedTable]


@dataclass(slots=True)
class CreatedParty(Output):
    """A new session in a campaign, whose referees' tokens work on it."""

    id: str
    player_token: str
    session: RefereeView


@dataclass(slots=True)
class CreatedCampaign(Output):
    """A new campaign. Keep the tokens: the server holds only their hashes."""

    id: str
    referee_token: str
    """This token works on each of the campaign's sessions too."""
    player_token: str
    """This token reads only the common map."""
    seed: str
    """Whoever has the seed can foretell the dice."""
    sessions: list[CreatedParty]
    """The parties of an imported campaign. A new one has none."""
    warnings: list[str]
    """A warning for each table that play on this map will never draw."""
    warning_details: list[UnusedTable]

    def as_session(self) -> CreatedSession:
        """The reply for a campaign that was made as a session."""
        (party,), warnings = self.sessions, (self.warnings, self.warning_details)
        tokens = self.referee_token, party.player_token
        return CreatedSession(party.id, *tokens, self.seed, party.session, *warnings)


class Retry(NamedTuple):
    """What a retried creation sends again, and the database never holds."""

    idempotency_key: str
    service_key: str
    request_hash: str


class Creation:
    """Stores a new campaign a slice at a time. It is hidden until it is whole.

    Tokens are made from a stored random salt and `retry`, so only a retry can get them again.
    """

    def __init__(self, rows: NewRows, owner: str, retry: Retry | None) -> None:
        self._rows, self._owner, self._is_lone = rows, owner, rows.campaign["is_lone"]
        self._secret = repr(tuple(retry)).encode() if retry else secrets.token_bytes(32)
        self._key = digest(repr((owner, retry.idempotency_key))) if retry else None
        self.id, self._salt = secrets.token_hex(8), secrets.token_hex(16)
        self._ids = {number: secrets.token_hex(8) for number in rows.views}
        self._written = 0

    def step(self, transaction: Transaction) -> CreatedCampaign | None:
        """Write one slice. Returns the campaign once it is whole, or the one that a retry repeats.

        Refuses a taken `external_ref`.
        """
        rows = self._rows
        is_first, is_last = not self._written, self._written == rows.slices - 1
        if (is_first or is_last) and (earlier := self._check(transaction)):
            return earlier
        if is_first:
            if transaction.disk and not is_last:
                transaction.disk.require_room(transaction.connection, rows.stored_size)
            hidden = {"id": self.id, "created_at": codec.timestamp(), "salt": self._salt}
            transaction.add("campaign", [rows.campaign | UNREACHABLE | hidden])
        else:
            self._heartbeat(transaction)
        for table, some in rows.slice(self._written).items():
            transaction.add(table, [self._with_ids(table, row) for row in some])
        self._written += 1
        return self._make_visible(transaction) if is_last else None

    def _heartbeat(self, transaction: Transaction) -> None:
        """Stamp the hidden campaign, so that `sweep` does not take it for a crash's leftovers."""
        own = update(CAMPAIGNS).where(
            CAMPAIGNS.c.id == self.id, CAMPAIGNS.c.created_at != TO_DELETE
        )
        if not transaction.connection.execute(own, {"created_at": codec.timestamp()}).rowcount:
            raise Refusal("overloaded", "Storing this stalled, and was given up. Try again.")

    def _with_ids(self, table: str, row: dict[str, Any]) -> dict[str, Any]:
        id = self._ids.get(row["party"], "")
        row = row | {"campaign_id": self.id, "session_id": id}
        if table == "session":
            row |= {
                "id": id,
                "owner": HIDDEN,
                "external_ref": None,
                "created_at": codec.timestamp(),
            }
            row["player_hash"] = digest(self._player_token(self._salt, row["party"]))
        return row

    def _make_visible(self, transaction: Transaction) -> CreatedCampaign:
        transaction.flush()
        created = self._created(self.id, self._rows.campaign["seed"], self._salt, self._ids)
        own, ref = {"owner": self._owner}, {"external_ref": self._rows.external_ref}
        shown = own | {
            "referee_hash": digest(created.referee_token),
            "player_hash": NO_TOKEN if self._is_lone else digest(created.player_token),
            "creation_key": self._key,
            "creation_check": self._key and digest(self._salt.encode() + self._secret),
        }
        run = transaction.connection.execute
        run(
            update(CAMPAIGNS).where(CAMPAIGNS.c.id == self.id),
            shown if self._is_lone else shown | ref,
        )
        run(
            update(SESSIONS).where(SESSIONS.c.campaign_id == self.id),
            own | ref if self._is_lone else own,
        )
        return created

    def _check(self, transaction: Transaction) -> CreatedCampaign | None:
        connection, ref = transaction.connection, self._rows.external_ref
        exclude_other_servers(connection)
        if self._key and (row := connection.execute(_MADE_WITH, {"key": self._key}).first()):
            if row.creation_check != digest(row.salt.encode() + self._secret):
                raise key_reused()
            parties = select(*SESSIONS.c["number", "id"]).where(SESSIONS.c.campaign_id == row.id)
            ids = {it.number: it.id for it in connection.execute(parties)}
            if self._ids.keys() - ids.keys():
                detail = "A session that was made with this Idempotency-Key has been deleted."
                raise Refusal("idempotency_key_reused", detail)
            return self._created(row.id, row.seed, row.salt, ids)
        transaction.flush()
        check_room(
            transaction, SESSIONS, self._owner, ref if self._is_lone else None, len(self._ids)
        )
        if not self._is_lone:
            check_room(transaction, CAMPAIGNS, self._owner, ref)
        return None

    def _player_token(self, salt: str, party: int) -> str:
        return make_token("player", self._secret, salt if self._is_lone else f"{salt}:{party}")

    def _created(self, id: str, seed: str, salt: str, ids: dict[int, str]) -> CreatedCampaign:
        parties = [
            CreatedParty(ids[n], self._player_token(salt, n), replace(view, id=ids[n], campaign=id))
            for n, view in self._rows.views.items()
        ]
        tokens = make_token("referee", self._secret, salt), self._player_token(salt, 0)
        warnings = self._rows.warnings
        return CreatedCampaign(id, *tokens, seed, parties, [it.detail for it in warnings], warnings)
