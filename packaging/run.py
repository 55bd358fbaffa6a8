"""Set up .venv with the locked dependencies, then run something in it. Needs only Python.

python3 packaging/run.py [ARGUMENTS]          the trainer
python3 packaging/run.py test [ARGUMENTS]     the tests
python3 packaging/run.py lint                 ruff, mypy and import-linter
python3 packaging/run.py bench [NAMES]        the benchmarks
python3 packaging/run.py bundle               the desktop bundle, in dist/

--yes, given first, lets it install missing system packages with sudo without asking.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import system_packages

ROOT = Path(__file__).resolve().parent.parent
LOCK = ROOT / "packaging" / "requirements.lock"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
OLDEST_PYTHON = (3, 11)
# The backgammon engine has no wheel for a later one; pyproject.toml has the same bound.
NEWEST_WITH_ENGINE = (3, 14)

# Each task's extra dependencies and commands; the user's arguments go to the last command.
TASKS = {
    "test": ("dev", [[PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]]),
    "lint": (
        "dev",
        [
            [PYTHON, "-m", "ruff", "check", "."],
            [PYTHON, "-m", "ruff", "format", "--check", "."],
            [PYTHON, "-m", "mypy"],
            [str(PROGRAMS / "lint-imports")],
        ],
    ),
    "bench": ("dev", [[PYTHON, "-m", "tests.benchmarks"]]),
    "bundle": ("bundle", [[PYTHON, "packaging/bundle.py"]]),
}


def pip_install(constraints: Path, *arguments: str) -> bool:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--constraint", str(constraints), *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode == 0


def install(extra: str) -> None:
    stamp = VENV / f"installed-{extra or 'trainer'}"
    wanted = hashlib.sha256(LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT))
    if Path(PYTHON).exists() and made_without_engine():
        shutil.rmtree(VENV)
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text() == wanted.hexdigest():
        return
    print("Installing the dependencies into .venv; this happens once.", file=sys.stderr)
    if not Path(PYTHON).exists() or not any(VENV.glob("installed-*")):
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True)
    project = ("--no-build-isolation", "--editable", f".[{extra}]" if extra else ".")
    if not pip_install(LOCK, "hatchling", "editables"):
        sys.exit("pip could not fetch the dependencies; its message is above.")
    if not pip_install(LOCK, *project):
        print("The locked Qt may not exist for this system. Trying the newest that does.", file=sys.stderr)
        if not pip_install(lock_without_qt(), *project):
            sys.exit("pip could not install the dependencies; its message is above.")
    # pip compiles what it copies, but not an editable project; the first launch would have to.
    subprocess.run([PYTHON, "-m", "compileall", "-q", "trainer"], cwd=ROOT, check=False)
    stamp.write_text(wanted.hexdigest())


def made_without_engine() -> bool:
    """Whether .venv is of a Python too new for the engine, while this one is not."""
    settings = VENV / "pyvenv.cfg"
    made_by = re.search(r"version\w* = 3\.(\d+)", settings.read_text("utf-8") if settings.exists() else "")
    return made_by is not None and int(made_by[1]) > NEWEST_WITH_ENGINE[1] >= sys.version_info[1]


def lock_without_qt() -> Path:
    relaxed = VENV / "requirements-any-qt.lock"
    pins = LOCK.read_text(encoding="utf-8").splitlines(keepends=True)
    relaxed.write_text("".join(pin for pin in pins if not pin.startswith(("pyside6", "shiboken6"))))
    return relaxed


def suitable_python() -> list[str] | None:
    """The command for the newest installed Python that the engine has a wheel for."""
    for minor in range(NEWEST_WITH_ENGINE[1], OLDEST_PYTHON[1] - 1, -1):
        for program, *options in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            if found := shutil.which(program):
                tried = subprocess.run([found, *options, "-V"], capture_output=True, text=True, check=False)
                if tried.stdout.startswith(f"Python 3.{minor}."):
                    return [found, *options]
    return None


def main(arguments: list[str]) -> int:
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_WITH_ENGINE:
        if python := suitable_python():
            return subprocess.call([*python, __file__, *arguments])
        wanted = "Python {}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_WITH_ENGINE)
        if sys.version_info < OLDEST_PYTHON:
            sys.exit(f"The trainer needs {wanted}; this is {sys.version.split()[0]}.")
        print(
            f"The backgammon engine needs {wanted}, and this is {sys.version.split()[0]}. Boards will come "
            "from the starter bank. Install one of those and run this again to get the engine.",
            file=sys.stderr,
        )
    agreed = arguments[:1] == ["--yes"]
    arguments = arguments[agreed:]
    task = arguments.pop(0) if arguments and arguments[0] in TASKS else None
    if packages := system_packages.missing(for_window=task not in ("test", "lint")):
        system_packages.install(packages, agreed)
    extra, commands = TASKS[task] if task else ("", [[PYTHON, "-m", "trainer"]])
    install(extra)
    *earlier, last = commands
    for command in earlier:
        if status := subprocess.call(command, cwd=ROOT):
            return status
    if task:
        os.chdir(ROOT)
    if os.name != "nt":
        # Become the program, so that a signal sent to this process reaches it.
        os.execv(last[0], [*last, *arguments])
    return subprocess.call([*last, *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
