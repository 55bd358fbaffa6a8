"""The solvers that a drill may call."""

from dataclasses import dataclass


@dataclass
class Solvers:
    use_engine: bool = False
    """Only a worker process may load the engine: it can crash."""
    hurried: bool = False
    """The window is waiting: make a problem in a few milliseconds, from the starter bank if need be."""
