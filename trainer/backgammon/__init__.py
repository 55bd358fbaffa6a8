"""Internal: positions, match equity and cube solvers."""
