"""Internal: one file for each kind of problem."""
