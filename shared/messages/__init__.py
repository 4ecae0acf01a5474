"""What the user reads, in Spanish and English. Pure."""
