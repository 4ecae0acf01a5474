"""Measures the guard: what it catches, and how many good replies it costs."""
