"""A session, and the planners that choose its problems."""
