"""The process that runs the solvers, and the problems that it makes ahead."""
