"""The two kinds of failure that are not bugs. Their messages are written for the player."""


class InputError(ValueError):
    """Something typed, pasted or read from a file cannot be used; the message names the cause."""


class SetupError(RuntimeError):
    """The machine is in the way: a full disk, a damaged record, an engine that cannot run."""
