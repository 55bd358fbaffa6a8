"""The player's own cards, matches and deals, and worksheets."""
