"""Runs migrations on the connection, and inside the transaction, that `shared.store.schema` opened."""

from alembic import context

from shared.store.tables import whole_schema

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=whole_schema(),
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
