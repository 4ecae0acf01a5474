"""The first format."""

from alembic import op

from shared.store.tables import whole_schema

revision = "0001"
down_revision = None


def upgrade() -> None:
    whole_schema().create_all(op.get_bind())
