"""Importing the player's own games."""
