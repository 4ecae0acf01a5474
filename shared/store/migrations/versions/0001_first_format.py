"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("nickname", sa.Text()),
        sa.Column("as_of", sa.DateTime(), nullable=False),
        sa.Column("cash", sa.Text()),
        sa.Column("total_value", sa.Text()),
        sa.Column("holdings", sa.JSON(), nullable=False),
        sa.Column("market_values", sa.JSON(), nullable=False),
        sa.Column("api_key", sa.Text()),
        sa.Column("read_through", sa.DateTime()),
        sa.Column("notes", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_accounts"),
    )
    op.create_table(
        "changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("symbol", sa.Text(), nullable=False),
        sa.Column("instrument", sa.JSON(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("quantity_before", sa.Text(), nullable=False),
        sa.Column("quantity_after", sa.Text(), nullable=False),
        sa.Column("flagged", sa.Boolean(), nullable=False),
        sa.Column("legs", sa.JSON(), nullable=False),
        sa.Column("unit_value", sa.Text()),
        sa.Column("unit_cost_before", sa.Text()),
        sa.Column("unit_cost_after", sa.Text()),
        sa.Column("split_ratio", sa.Text()),
        sa.Column("former_symbol", sa.Text()),
        sa.Column("repeat", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_changes"),
    )
    op.create_index("ix_changes_at", "changes", ["at"])
    op.create_index("ix_changes_former_symbol", "changes", ["former_symbol"])
    op.create_index("ix_changes_symbol_at", "changes", ["symbol", "at"])
    op.create_table(
        "chat_messages",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Text()),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("heard", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_chat_messages"),
        sa.UniqueConstraint("message_id", name="uq_chat_messages_message_id"),
    )
    op.create_table(
        "chat_questions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("chat", sa.Text()),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("asked_at", sa.DateTime(), nullable=False),
        sa.Column("question", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_chat_questions"),
    )
    op.create_table(
        "episodes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("symbol", sa.Text(), nullable=False),
        sa.Column("instrument", sa.JSON(), nullable=False),
        sa.Column("former_symbols", sa.JSON(), nullable=False),
        sa.Column("opened_at", sa.DateTime()),
        sa.Column("inherited", sa.Boolean(), nullable=False),
        sa.Column("closed_at", sa.DateTime()),
        sa.Column("entry_price", sa.Text()),
        sa.Column("wants_outcome", sa.Boolean(), nullable=False),
        sa.Column("asked_at", sa.DateTime()),
        sa.Column("remind_at", sa.DateTime()),
        sa.Column("announced_horizon", sa.Date()),
        sa.Column("rechecked_at", sa.DateTime()),
        sa.Column("last_price", sa.Text()),
        sa.Column("jumped_at", sa.DateTime()),
        sa.Column("rescalings", sa.JSON(), nullable=False),
        sa.Column("owed", sa.Text()),
        sa.Column("current", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_episodes"),
    )
    op.create_index("ix_episodes_current", "episodes", ["current"])
    op.create_index("ix_episodes_owed", "episodes", ["owed"])
    op.create_index("ix_episodes_symbol", "episodes", ["symbol"])
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("serial", sa.Text()),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("asked", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("lease", sa.Text()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        sa.UniqueConstraint("key", name="uq_jobs_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_jobs_state", "jobs", ["state"])
    op.create_index("ix_jobs_trace", "jobs", ["trace"])
    op.create_table(
        "markers",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON()),
        sa.PrimaryKeyConstraint("key", name="pk_markers"),
    )
    op.create_table(
        "market_cache",
        sa.Column("symbol", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("fetched_at", sa.DateTime(), nullable=False),
        sa.Column("value", sa.JSON()),
        sa.PrimaryKeyConstraint("symbol", "kind", name="pk_market_cache"),
    )
    op.create_table(
        "opinions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("change_id", sa.Integer()),
        sa.Column("symbol", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("fallback_reason", sa.Text()),
        sa.Column("cost_usd", sa.Text(), nullable=False),
        sa.Column("prompt_tokens", sa.Integer()),
        sa.Column("completion_tokens", sa.Integer()),
        sa.Column("citations", sa.JSON(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("text_without_amounts", sa.Text()),
        sa.Column("bundle", sa.JSON(), nullable=False),
        sa.Column("attempt", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_opinions"),
        sa.UniqueConstraint("change_id", name="uq_opinions_change_id"),
    )
    op.create_index("ix_opinions_created_at", "opinions", ["created_at"])
    op.create_index("ix_opinions_symbol_created_at", "opinions", ["symbol", "created_at"])
    op.create_index("ix_opinions_trace", "opinions", ["trace"])
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("trace", sa.Text(), nullable=False),
        sa.Column("key", sa.Text()),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("held", sa.Text()),
        sa.Column("chat", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("brief", sa.Text()),
        sa.Column("grouped", sa.Boolean(), nullable=False),
        sa.Column("symbol", sa.Text()),
        sa.Column("topic", sa.Text()),
        sa.Column("opinion_id", sa.Integer()),
        sa.Column("attachment_name", sa.Text()),
        sa.Column("attachment", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sa.UniqueConstraint("key", name="uq_outbox_key"),
    )
    op.create_index("ix_outbox_opinion_id", "outbox", ["opinion_id"])
    op.create_index("ix_outbox_state", "outbox", ["state"])
    op.create_index("ix_outbox_trace", "outbox", ["trace"])
    op.create_table(
        "prefs",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON()),
        sa.PrimaryKeyConstraint("key", name="pk_prefs"),
    )
    op.create_table(
        "transactions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("account", sa.Text()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("activity", sa.Text(), nullable=False),
        sa.Column("symbol", sa.Text()),
        sa.Column("instrument", sa.JSON()),
        sa.Column("quantity", sa.Text(), nullable=False),
        sa.Column("price", sa.Text()),
        sa.Column("amount", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_transactions"),
    )
    op.create_index("ix_transactions_at", "transactions", ["at"])
    op.create_index("ix_transactions_key", "transactions", ["key"])
    op.create_index("ix_transactions_symbol", "transactions", ["symbol"])
    op.create_table(
        "entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("episode_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.Column("after_the_fact", sa.Boolean(), nullable=False),
        sa.Column("horizon", sa.JSON()),
        sa.Column("outcome", sa.Text()),
        sa.Column("replaces_conditions", sa.Boolean(), nullable=False),
        sa.Column("withdraws", sa.Integer()),
        sa.ForeignKeyConstraint(["episode_id"], ["episodes.id"], name="fk_entries_episode_id"),
        sa.PrimaryKeyConstraint("id", name="pk_entries"),
    )
    op.create_index("ix_entries_episode_id", "entries", ["episode_id"])
    op.create_index("ix_entries_withdraws", "entries", ["withdraws"])
    op.create_table(
        "sends",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("chat", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("opening", sa.Text(), nullable=False),
        sa.Column("attachment_of", sa.Integer()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("is_repeat", sa.Boolean(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("refusals", sa.Integer(), nullable=False),
        sa.Column("first_tried_at", sa.DateTime()),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("lease", sa.Text()),
        sa.Column("gateway_id", sa.Text()),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["attachment_of"], ["outbox.id"], name="fk_sends_attachment_of"),
        sa.PrimaryKeyConstraint("id", name="pk_sends"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sends_gateway_id", "sends", ["gateway_id"])
    op.create_index("ix_sends_opening", "sends", ["opening"])
    op.create_index("ix_sends_state", "sends", ["state"])
    op.create_table(
        "carried",
        sa.Column("send_id", sa.Integer(), nullable=False),
        sa.Column("message_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["message_id"], ["outbox.id"], name="fk_carried_message_id"),
        sa.ForeignKeyConstraint(["send_id"], ["sends.id"], name="fk_carried_send_id"),
        sa.PrimaryKeyConstraint("send_id", "message_id", name="pk_carried"),
    )
    op.create_index("ix_carried_message_id", "carried", ["message_id"])
    op.create_table(
        "conditions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("episode_id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("rule", sa.JSON()),
        sa.Column("unclear_number", sa.Text()),
        sa.Column("confirmed", sa.Boolean()),
        sa.Column("level", sa.Text()),
        sa.Column("reference", sa.Text()),
        sa.Column("reference_at", sa.DateTime()),
        sa.Column("met", sa.Boolean()),
        sa.Column("armed", sa.Boolean(), nullable=False),
        sa.Column("trips", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["entry_id"], ["entries.id"], name="fk_conditions_entry_id"),
        sa.ForeignKeyConstraint(["episode_id"], ["episodes.id"], name="fk_conditions_episode_id"),
        sa.PrimaryKeyConstraint("id", name="pk_conditions"),
    )
    op.create_index("ix_conditions_episode_id", "conditions", ["episode_id"])
