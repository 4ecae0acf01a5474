"""What we say in conversation, apart from opinions and the ledger."""
