"""Lines of play in a bridge book's English, and the layouts on which they work."""
