"""Internal: exact odds for reading the cards. Every model is one use of `layouts.Odds`."""
