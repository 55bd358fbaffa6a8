"""Cube decisions worked by hand, in the manner of Kit Woolsey's "Evaluating Match Equity" (1982)."""
