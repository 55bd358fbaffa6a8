"""The Debian packages that Qt and `venv` need, and installing them with the user's consent."""

from __future__ import annotations

import ctypes
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts")


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing(for_window: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    libraries = {**QT_LIBRARIES, **(WINDOW_LIBRARIES if for_window else {})}
    packages = [package for library, package in libraries.items() if not _loads(library)]
    if not any(any(Path(folder).rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS):
        packages.append("fonts-dejavu-core")
    if importlib.util.find_spec("ensurepip") is None:
        packages.append(f"python3.{sys.version_info.minor}-venv")
    return packages


def install(packages: list[str], agreed: bool) -> None:
    """Says what it will run first. It uses sudo only after a yes."""
    names = " ".join(packages)
    if shutil.which("apt-get") is None:
        print(f"Qt may need these system packages (Debian's names): {names}", file=sys.stderr)
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    commands = [
        [*sudo, "apt-get", "update"],
        [*sudo, "apt-get", "install", "-y", "--no-install-recommends", *packages],
    ]
    shown = " && ".join(" ".join(command) for command in commands)
    print(f"Some system packages are missing. This installs them:\n  {shown}", file=sys.stderr)
    if sudo and shutil.which("sudo") is None:
        sys.exit("There is no sudo here. Have an administrator install them, then start again.")
    if sudo and not (agreed or _asks_yes()):
        sys.exit("Nothing was installed. Run that command yourself, or start again with --yes.")
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # One unreachable source fails the update, though the others may hold all that is needed.
    subprocess.run(commands[0], env=environment, stdout=sys.stderr, check=False)
    if subprocess.run(commands[1], env=environment, stdout=sys.stderr, check=False).returncode:
        sys.exit("apt-get could not install the packages; its message is above.")


def _asks_yes() -> bool:
    return sys.stdin.isatty() and input("Run it now? [y/N] ").strip().lower() in ("y", "yes")
