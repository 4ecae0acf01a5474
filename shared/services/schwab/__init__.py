"""Schwab's Trader API, read-only."""
