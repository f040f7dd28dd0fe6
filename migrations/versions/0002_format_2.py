"""Format 2: campaigns, fuller events and undo steps, documents in parts, dated receipts."""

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
    _make_campaigns()
    _cut_documents_into_parts()
    _give_receipts_a_life()
    op.rename_table("mark", "entry")
    _add_shared_tables()
    op.alter_column("undo_step", "marks", new_column_name="entries")
    op.add_column("undo_step", sa.Column("events", sa.Text))
    for (id,) in _run("SELECT id FROM session").all():
        _upgrade_session(id)


def _run(sql, values=None):
    return op.get_bind().execute(sa.text(sql), values)


def _required(kind, *names):
    return [sa.Column(name, kind, nullable=False) for name in names]


def _keys(*names):
    campaign = sa.ForeignKey("campaign.id", ondelete="CASCADE")
    others = [sa.Column(name, sa.String, primary_key=True) for name in names]
    return sa.Column("campaign_id", sa.String, campaign, primary_key=True), *others


def _number(name):
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def _make_campaigns():
    """Each session becomes a campaign of one, with the same id."""
    op.create_table(
        "campaign",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("external_ref", sa.String),
        sa.Column("creation_key", sa.String, unique=True),
        sa.Column("creation_check", sa.String),
        *_required(sa.String, "owner", "name", "created_at", "seed", "secrecy", "salt"),
        *_required(sa.String, "referee_hash", "player_hash"),
        *_required(sa.Boolean, "is_lone", "has_edited_hexes"),
        *_required(sa.Integer, "parties_made", "land_revision", "documents_revision", "last_event"),
        sa.UniqueConstraint("owner", "external_ref", name="one_campaign_per_ref"),
    )
    moved = ["seed", "referee_hash", "creation_key", "creation_check", "salt"]
    copied = ", ".join(["id", "owner", "created_at", *moved])
    for id, snapshot in _run("SELECT id, snapshot FROM session").all():
        state = json.loads(snapshot)
        name, secrecy = state["known"]["party"].get("name", "The party"), state["truth"]["secrecy"]
        _run(
            f"INSERT INTO campaign ({copied}, name, secrecy, player_hash, is_lone, "
            "has_edited_hexes, parties_made, land_revision, documents_revision, last_event) "
            f"SELECT {copied}, :name, :secrecy, '-', TRUE, TRUE, 1, 0, 0, 0 "
            "FROM session WHERE id = :id",
            {"id": id, "name": name, "secrecy": secrecy},
        )
    op.add_column("session", sa.Column("campaign_id", sa.String))
    op.add_column("session", sa.Column("number", sa.Integer))
    op.add_column("session", sa.Column("ended", sa.Boolean))
    _run("UPDATE session SET campaign_id = id, number = 1, ended = FALSE")
    with op.batch_alter_table("session") as session:
        for name in *moved, "edition":
            session.drop_column(name)
        for name in "campaign_id", "number", "ended":
            session.alter_column(name, nullable=False)
        session.create_foreign_key("session_campaign", "campaign", ["campaign_id"], ["id"])
        session.create_index("party_by_number", ["campaign_id", "number"])


def _add_shared_tables():
    packed = {"sqlite_with_rowid": False}
    names = _required(sa.String, "role", "session_id", "name", "created_at")
    op.create_table("token", *_keys("token_hash"), *names)
    op.create_table("land_entry", *_keys("key", "layer"), *_required(sa.Text, "value"), **packed)
    keys = *_keys("layer", "key"), _number("party")
    op.create_table("published_entry", *keys, *_required(sa.Text, "value"), **packed)
    op.create_table(
        "campaign_log",
        *_keys(),
        _number("last_number"),
        *_required(sa.String, "session_id"),
        *_required(sa.Integer, "last_in_session", "events"),
        **packed,
    )
    _run("INSERT INTO land_entry SELECT * FROM entry WHERE layer = 'hexes'")
    _run("DELETE FROM entry WHERE layer = 'hexes'")


def _publish_weather(id, pages):
    """So that a party which joins later has the same on those days."""
    mornings = (it for page in pages for it in page if it["type"] == "day_started")
    by_day = {it["day"]: json.dumps(it["weather"]) for it in mornings if not it["undone"]}
    if rows := [{"id": id, "key": f"#{day:09}", "value": text} for day, text in by_day.items()]:
        _run("INSERT INTO published_entry VALUES (:id, 'weather', :key, 1, :value)", rows)


def _cut_documents_into_parts():
    op.create_table(
        "document",
        *_keys(),
        sa.Column("layer", sa.String, primary_key=True),
        _number("part"),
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
        if audience == "referee":
            _publish_weather(id, pages)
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
    return event | {"undone": False, "by": None} | _NEW_FIELDS.get(event["type"], {})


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
