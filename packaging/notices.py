"""The notices that must travel with a bundle, gathered from what is installed."""

import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from trainer.folders import resource

PROJECT = "cube-suit-trainer"
LICENCE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE")
INTRODUCTION = """\
Cube & Suit Trainer includes the software and tables below, unchanged.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are separate shared
libraries in this bundle, which you may replace. Their source is at https://download.qt.io/official_releases/.
bgsage is under the Mozilla Public License 2.0. Its source is at https://github.com/markbgsage/bgsage.
"""


def third_party_notices() -> str:
    parts = [INTRODUCTION]
    for package in sorted(_dependencies(), key=lambda each: each.name.lower()):
        about = package.metadata.json
        licence = str(about.get("license_expression") or about.get("license") or "")
        texts = [
            file.read_text(encoding="utf-8")
            for file in package.files or ()
            if ".dist-info" in file.parts[0] and file.name.upper().startswith(LICENCE_NAMES)
        ]
        parts.append(_notice(f"{package.name} {package.version}", "\n".join([licence, *texts])))
    parts += [_notice(title, file.read_text(encoding="utf-8")) for title, file in _other_licences()]
    return "\n".join(parts)


def _other_licences() -> Iterator[tuple[str, Path]]:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if Path(folder, "LICENSE.txt").exists():
            yield f"Python {sys.version.split()[0]}", Path(folder, "LICENSE.txt")
    for file in sorted((Path(__file__).parent / "licences").iterdir()):
        yield file.stem, file
    for file in sorted(resource("equity-tables").glob("*.NOTICE.txt")):
        yield f"Match equity table {file.name.split('.')[0].removeprefix('met-')}", file


def _dependencies() -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = [PROJECT]
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found:
            found[name] = metadata.distribution(name)
            needs = map(Requirement, found[name].requires or ())
            waiting += [need.name for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    # sqlite-utils names pip for its own command line, which the bundle leaves out.
    return [package for name, package in found.items() if name not in (PROJECT, "pip")]


def _notice(title: str, text: str) -> str:
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n{text.strip()}\n"
