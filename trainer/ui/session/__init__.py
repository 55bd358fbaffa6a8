"""A session on screen: its problems, verdicts and summary."""
