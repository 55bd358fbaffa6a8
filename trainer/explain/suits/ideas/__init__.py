"""Why a line is right, as a book would put it. Each idea is said only where the layouts bear it out."""
