"""Counting a race, and deciding the cube by the count."""
