from sqlalchemy import JSON, Column, Table, Text

from shared.store.tables.columns import Exact, Moment, metadata

# One row an account, so that a sync costs one statement whatever the number of positions.
accounts = Table(
    "accounts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("nickname", Text),
    Column("as_of", Moment, nullable=False),
    Column("cash", Exact),
    Column("total_value", Exact),
    Column("holdings", JSON, nullable=False),  # all but the values, so it is written only when something happens
    Column("market_values", JSON, nullable=False),  # in the order of the holdings
    Column("api_key", Text),
    Column("read_through", Moment),
    Column("notes", JSON, nullable=False),  # the reconciler's
)
