"""Internal: sessions, the problem supply, imports and reports."""
