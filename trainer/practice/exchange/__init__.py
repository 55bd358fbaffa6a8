"""Exports, and merging them back into a record."""
