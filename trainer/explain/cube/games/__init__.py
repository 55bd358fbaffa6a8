"""The kinds of game with contact: for each, the facts that a player looks at, and how to judge it."""
