"""Ledger rules, conditions and reviews. Pure."""
