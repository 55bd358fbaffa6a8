"""Internal: the record on disk. The only package that speaks SQL."""
