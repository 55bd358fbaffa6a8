"""Suit combinations: the exact solver, the price of a card, and lines in words."""
