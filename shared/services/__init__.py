"""A module or package per outside service."""
