"""Internal: each odds drill's scenes, one for each skill."""
