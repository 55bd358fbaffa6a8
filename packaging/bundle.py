"""Build the desktop bundle in dist/ with PyInstaller: `python3 packaging/run.py bundle`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from notices import third_party_notices

from trainer.ui.icon import save_icon

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
BUNDLE = ROOT / "dist" / "cube-suit-trainer"


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    icon = BUILD / f"trainer.{ {'win32': 'ico', 'darwin': 'icns'}.get(sys.platform, 'png') }"
    save_icon(icon)
    notices = BUILD / "THIRD-PARTY-NOTICES.txt"
    notices.write_text(third_party_notices(), encoding="utf-8")
    command = [
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level",
        "WARN",
        "packaging/trainer.spec",
    ]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "TRAINER_ICON": str(icon)}, check=True)
    beside = [notices, ROOT / "LICENSE"]
    if sys.platform == "linux":
        beside += [
            icon,
            ROOT / "packaging" / "cube-suit-trainer.desktop",
            ROOT / "packaging" / "add-to-menu.sh",
        ]
    for file in beside:
        shutil.copy(file, BUNDLE)
    print(f"Built {BUNDLE}")


if __name__ == "__main__":
    main()
