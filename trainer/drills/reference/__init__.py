"""Flashcards of the reference positions."""
