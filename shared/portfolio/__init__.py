"""Positions, changes and their impact. Pure."""
