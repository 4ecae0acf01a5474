"""The pm-cli commands, a module per verb group."""
