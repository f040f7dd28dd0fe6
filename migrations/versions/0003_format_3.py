"""Format 3: indexes of each party's rows and explored hexes, and snapshots in records."""

import json

import sqlalchemy as sa
from alembic import op

from hexmarch.store.db.format_3 import upgrade_state

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _run("UPDATE document SET layer = 'terrain_index' WHERE layer = 'survey'")
    parties = "SELECT s.id, c.id, number FROM session s JOIN campaign c ON c.id = campaign_id"
    for session, campaign, party in _run(f"{parties} WHERE NOT is_lone").all():
        _publish_explored(session, campaign, party)
    for (session,) in _run("SELECT id FROM session").all():
        _upgrade_snapshots(session)
    op.create_index("published_by_party", "published_entry", ["party", "campaign_id", "layer"])
    op.create_index("log_by_session", "campaign_log", ["session_id"])


def _run(sql, values=None):
    return op.get_bind().execute(sa.text(sql), values)


def _upgrade_snapshots(session):
    """Upgrade a session's snapshot, and those of its undo steps a thousand at a time."""
    own = {"id": session}
    snapshot, depth = _run("SELECT snapshot, undo_depth FROM session WHERE id = :id", own).one()
    _run("UPDATE session SET snapshot = :text WHERE id = :id", own | {"text": _upgraded(snapshot)})
    steps = "session_id = :id AND depth BETWEEN :first AND :first + 999"
    for first in range(0, depth + 1, 1000):
        old = _run(f"SELECT depth, snapshot FROM undo_step WHERE {steps}", own | {"first": first})
        if new := [own | {"depth": at, "text": _upgraded(text)} for at, text in old.all()]:
            _run(
                "UPDATE undo_step SET snapshot = :text WHERE session_id = :id AND depth = :depth",
                new,
            )


def _upgraded(snapshot):
    upgrade_state(state := json.loads(snapshot))
    return json.dumps(state, separators=(",", ":"), ensure_ascii=False)


def _publish_explored(session, campaign, party):
    """Publish each hex of the party's true trail, with the first step that led there."""
    query = "SELECT key, value FROM entry WHERE session_id = :id AND layer = :layer"
    walked, astray = (_run(query, {"id": session, "layer": it}).all() for it in ("trail", "astray"))
    trail = {step: json.loads(text) for step, text in walked}
    trail |= {step: json.loads(text)["true"] for step, text in astray}
    first_steps = {trail[step]: step for step in sorted(trail, reverse=True)}
    rows = [
        {"campaign": campaign, "key": hex, "party": party, "value": json.dumps(step)}
        for hex, step in first_steps.items()
    ]
    if rows:
        _run(
            "INSERT INTO published_entry VALUES (:campaign, 'explored', :key, :party, :value)", rows
        )
