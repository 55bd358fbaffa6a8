"""Whole deals, and the files that players keep them in."""
