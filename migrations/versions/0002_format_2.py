"""Format 2: plainer names, fuller events and undo steps, documents in parts, dated receipts."""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_PAGE_EVENTS = 50
_PART = 256 * 1024
_NEW_FIELDS = {
    "set_out": {"name": None},
    "day_started": {"resting": False},
    "lost_checked": {"waiting": False},
    "entered": {"settlement": False},
    "moved": {"settlement": False, "false_trail": False},
    "encounter": {"quarry": False, "settlement": False},
    "party_changed": {"rations": None},
    "journey_ended": {"paused_for": None},
    "undone": {"what": "the last command", "first_event": None, "last_event": None},
}
_TAKEN_BACK = {"hex": None, "text": "", "summary": "The referee has taken this back."}
_LOG = "session_id = :id AND audience = :audience"


def upgrade() -> None:
    _cut_documents_into_parts()
    _give_receipts_a_life()
    op.rename_table("mark", "entry")
    op.alter_column("session", "edition", new_column_name="documents_revision")
    op.alter_column("undo_step", "marks", new_column_name="entries")
    op.add_column("undo_step", sa.Column("events", sa.Text))
    for (id,) in _run("SELECT id FROM session").all():
        _upgrade_session(id)


def _run(sql, values=None):
    return op.get_bind().execute(sa.text(sql), values)


def _cut_documents_into_parts():
    session = sa.ForeignKey("session.id", ondelete="CASCADE")
    op.create_table(
        "document",
        sa.Column("session_id", sa.String, session, primary_key=True),
        sa.Column("layer", sa.String, primary_key=True),
        sa.Column("part", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    for id, layer in _run("SELECT session_id, layer FROM pin").all():
        key = {"id": id, "layer": layer}
        text = _run("SELECT value FROM pin WHERE session_id = :id AND layer = :layer", key).scalar()
        starts = enumerate(range(0, len(text), _PART))
        parts = [key | {"part": n, "value": text[start : start + _PART]} for n, start in starts]
        _run("INSERT INTO document VALUES (:id, :layer, :part, :value)", parts)
    op.drop_table("pin")


def _give_receipts_a_life():
    next_week = str(int(time.time()) + 7 * 24 * 60 * 60)
    expires = sa.Column("expires", sa.BigInteger, nullable=False, server_default=next_week)
    op.add_column("receipt", expires)
    op.create_index("ix_receipt_expires", "receipt", ["expires"])


def _upgrade_session(id):
    query = "SELECT depth, players_saw FROM undo_step WHERE session_id = :id ORDER BY depth"
    steps = _run(query, {"id": id}).all()
    spans = {depth: {} for depth, _ in steps}
    for audience in "referee", "player":
        log = {"id": id, "audience": audience}
        rows = _run(f"SELECT events FROM log_page WHERE {_LOG} ORDER BY last_number", log)
        pages = [list(map(_with_new_fields, text.split("\n"))) for (text,) in rows]
        depths = [depth for depth, players_saw in steps if players_saw or audience == "referee"]
        standing, undone = _commands(pages)
        # The pages of a session that was imported do not show where its commands began.
        if len(standing) == len(depths) and len(pages[0]) == 1:
            for depth, events in zip(depths, standing, strict=True):
                spans[depth][audience] = events[0]["number"] - 1, events[-1]["number"]
            for event in undone:
                event["undone"] = True
                event |= _TAKEN_BACK if (audience, event["type"]) == ("player", "revealed") else {}
        written = [log | {"last": page[-1]["number"], "events": _lines(page)} for page in pages]
        _run(f"UPDATE log_page SET events = :events WHERE {_LOG} AND last_number = :last", written)
    if steps:
        written = [{"id": id, "depth": n, "events": json.dumps(it)} for n, it in spans.items()]
        _run(
            "UPDATE undo_step SET events = :events WHERE session_id = :id AND depth = :depth",
            written,
        )


def _with_new_fields(line):
    event = json.loads(line)
    return event | {"undone": False} | _NEW_FIELDS.get(event["type"], {})


def _commands(pages):
    """The events of each command that stands, and all that were undone. Each began a new page."""
    standing, undone, goes_on = [], [], False
    for page in pages[1:]:
        if page[0]["type"] == "undone":
            undone += standing.pop() if standing else []
        elif goes_on:
            standing[-1] += page
        else:
            standing.append(list(page))
        goes_on = len(page) == _PAGE_EVENTS and bool(standing)
    return standing, undone


def _lines(events):
    return "\n".join(json.dumps(it, ensure_ascii=False, separators=(",", ":")) for it in events)
