"""Pure: what a chat message means, in Spanish and English, as people type on a phone."""
