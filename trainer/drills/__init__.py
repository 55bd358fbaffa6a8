"""Internal: the drills, in a folder for each family."""
