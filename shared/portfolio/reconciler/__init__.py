"""Explains each difference between what we last believed and what the broker says now."""
