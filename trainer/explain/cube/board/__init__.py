"""What can be argued from a board: counted facts, and what the next roll does."""
