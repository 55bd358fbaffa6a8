"""Why a line of play is best, in words and diagrams."""
