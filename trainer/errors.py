"""The two kinds of failure that are not bugs. Their messages are written for the player."""

import os


class InputError(ValueError):
    """Something typed, pasted or read from a file cannot be used; the message names the cause."""


class SetupError(RuntimeError):
    """The machine is in the way: a full disk, a damaged record, an engine that cannot run."""


def no_display() -> SetupError:
    """For when Qt ends the process as it starts."""
    named = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY")
    return SetupError(
        f"Qt cannot open the display{f' {named}' if named else ''}: it is gone, or refuses this program"
    )
