"""The player's own games: those imported, and the cube matches played here."""
