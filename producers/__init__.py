"""Whatever starts work: the command line, the chat and the openclaw hand-off."""
