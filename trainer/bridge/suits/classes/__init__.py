"""Sets of layouts in a player's words: "West has the king", "the suit breaks 3-2"."""
