from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from shared.store import schema
from shared.store.database import reading
from shared.store.tables import whole_schema


def test_the_migrations_build_exactly_the_tables_that_the_code_uses(either_database):
    with reading() as db:
        assert compare_metadata(MigrationContext.configure(db), whole_schema()) == []


def test_the_known_revisions_are_the_migrations():
    newest_first = [script.revision for script in ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()]
    assert tuple(reversed(newest_first)) == schema.REVISIONS
