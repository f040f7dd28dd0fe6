"""Format 3: each party's rows are indexed, and so are the hexes that it has explored."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _run("UPDATE document SET layer = 'terrain_index' WHERE layer = 'survey'")
    parties = "SELECT s.id, c.id, number FROM session s JOIN campaign c ON c.id = campaign_id"
    for session, campaign, party in _run(f"{parties} WHERE NOT is_lone").all():
        _publish_explored(session, campaign, party)
    op.create_index("published_by_party", "published_entry", ["party", "campaign_id", "layer"])
    op.create_index("log_by_session", "campaign_log", ["session_id"])


def _run(sql, values=None):
    return op.get_bind().execute(sa.text(sql), values)


def _publish_explored(session, campaign, party):
    """Each hex of the party's true trail, with the first step that led there."""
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
