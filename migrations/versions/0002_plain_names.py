"""Plainer names for two tables and two columns."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.rename_table("pin", "document")
    op.rename_table("mark", "entry")
    op.alter_column("session", "edition", new_column_name="documents_revision")
    op.alter_column("undo_step", "marks", new_column_name="entries")
