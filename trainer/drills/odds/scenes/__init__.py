"""Internal: each odds drill's scenes, one for each skill. They load with the drill's first problem."""
