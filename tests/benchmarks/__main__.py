"""Run the benchmarks, or those named: `python3 packaging/run.py bench [NAME...]`."""

import os
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main(wanted):
    names = sorted(file.stem for file in FOLDER.glob("[!_]*.py") if "\ndef main(" in file.read_text("utf-8"))
    if unknown := set(wanted) - set(names):
        sys.exit(f"No benchmark {', '.join(sorted(unknown))}; there are {', '.join(names)}.")
    # As the trainer itself runs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = 0
    for name in wanted or names:
        print(f"\n== {name}", flush=True)
        # A process each, so that none inherits another's caches or memory.
        program = f"from tests.benchmarks.{name} import main; main()"
        status |= subprocess.call([sys.executable, "-c", program], cwd=FOLDER.parent.parent)
    sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
