"""Internal: suit combinations and the odds of the cards."""
