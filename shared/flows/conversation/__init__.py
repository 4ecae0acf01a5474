"""A chat message from claim to reply. Nothing is imported here, as `pm-cli chat` must start fast."""
