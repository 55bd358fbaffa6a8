# PyInstaller's recipe; packaging/bundle.py runs it.
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files

root = Path(SPECPATH).parent
icon = None if sys.platform == "linux" else os.environ["TRAINER_ICON"]
# Drills, commands and screens are imported by name, where PyInstaller cannot follow.
modules = [".".join(file.relative_to(root).with_suffix("").parts) for file in (root / "trainer").rglob("[!_]*.py")]

analysis = Analysis(
    [str(root / "trainer" / "__main__.py")],
    pathex=[str(root)],
    hiddenimports=modules,
    datas=[
        (str(root / "resources"), "trainer/resources"),
        (str(root / "build" / "THIRD-PARTY-NOTICES.txt"), "."),
        *(collect_data_files("bgsage") if find_spec("bgsage") else ()),
    ],
    # readline is under the GPL, and nothing here needs it.
    excludes=["readline", "tkinter", "pip", "setuptools", "pytest", "mypy", "PySide6.QtNetwork"],
)
binaries = [entry for entry in analysis.binaries if not Path(entry[0]).name.startswith("libreadline")]
archive = PYZ(analysis.pure)


def program(name, console):
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# Windows and macOS need a second program to open the window without a console.
programs = [] if sys.platform == "linux" else [program("Cube and Suit Trainer", console=False)]
programs.append(program("trainer", console=True))
folder = COLLECT(*programs, binaries, analysis.datas, name="cube-suit-trainer")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Cube and Suit Trainer.app",
        icon=icon,
        info_plist={"CFBundleExecutable": "Cube and Suit Trainer", "LSBackgroundOnly": False},
    )
