from sqlalchemy import JSON, Column, Table, Text

from shared.store.tables.columns import metadata

prefs = Table("prefs", metadata, Column("key", Text, primary_key=True), Column("value", JSON))

# Small things the product remembers about itself, such as which notices it has already sent.
markers = Table("markers", metadata, Column("key", Text, primary_key=True), Column("value", JSON))
