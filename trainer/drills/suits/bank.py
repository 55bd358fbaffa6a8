"""Studies made beforehand: for when the window is waiting, and for motifs that are slow to turn up."""

import json
from functools import cache
from pathlib import Path
from random import Random

from trainer.bridge.suits.motifs import Motif
from trainer.drills.suits.answer_key import Study
from trainer.drills.suits.mirror import mirrored
from trainer.folders import resource


def bank_file() -> Path:
    return resource("bank", "suits.tsv")


def bank_line(study: Study) -> str:
    """The motif and level stand apart, so that only the study drawn need be parsed."""
    return f"{study.motif}\t{study.level}\t{json.dumps(study.to_json(), separators=(',', ':'))}\n"


def draw_study(motif: Motif, level: int, rng: Random) -> Study:
    study = Study.from_json(json.loads(rng.choice(shelves()[motif, level])))
    return mirrored(study) if rng.random() < 0.5 else study


@cache
def shelves() -> dict[tuple[str, int], list[str]]:
    found: dict[tuple[str, int], list[str]] = {}
    for line in bank_file().read_text(encoding="utf-8").splitlines():
        motif, level, study = line.split("\t")
        found.setdefault((motif, int(level)), []).append(study)
    return found
