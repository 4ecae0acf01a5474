"""Quotes, price histories and fundamentals. Pure."""
