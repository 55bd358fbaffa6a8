"""The figures of Today, Progress and `trainer stats`."""
