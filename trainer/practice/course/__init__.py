"""The course: for each game an ordered path of units, each a lesson, an example and a few problems."""
