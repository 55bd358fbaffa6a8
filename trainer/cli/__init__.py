"""Internal: the commands."""
