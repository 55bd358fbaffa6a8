"""Internal: the window. The only package that imports Qt."""
