"""Answer keys made beforehand: for when the window is waiting, and for motifs that are slow to turn up."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from trainer.bridge.odds.cards import SUITS
from trainer.bridge.suits.motifs import Motif
from trainer.drills.suits.answer_key import AnswerKey
from trainer.folders import resource


def bank_file() -> Path:
    return resource("bank", "suits.tsv")


def table_file() -> Path:
    """More of the same, with a contract or conditions."""
    return resource("bank", "table.tsv")


def bank_line(key: AnswerKey) -> str:
    """The motif and level stand apart, so that only the key drawn need be parsed."""
    return f"{key.motif}\t{key.level}\t{json.dumps(key.to_json(), separators=(',', ':'))}\n"


def shape(key: AnswerKey) -> tuple[frozenset[str], int | None]:
    """The same for keys that differ only in their low cards."""
    hands = (re.sub("[2-8]", "x", hand) for hand in (key.holding.north, key.holding.south))
    return frozenset(hands), key.goal.target


def draw_key(motif: Motif, level: int, rng: Random) -> AnswerKey:
    key = AnswerKey.from_json(json.loads(rng.choice(banked()[motif, level])))
    key = key if key.story else replace(key, suit=rng.choice(SUITS))
    return key.mirrored() if rng.random() < 0.5 else key


@cache
def banked() -> dict[tuple[str, int], list[str]]:
    found: dict[tuple[str, int], list[str]] = {}
    for line in "".join(
        file.read_text(encoding="utf-8") for file in (bank_file(), table_file())
    ).splitlines():
        motif, level, key = line.split("\t")
        found.setdefault((motif, int(level)), []).append(key)
    return found


def classics_file() -> Path:
    return resource("bank", "classics.tsv")


def classic_line(skill: str, keys: Sequence[AnswerKey]) -> str:
    stored = json.dumps([key.to_json() for key in keys], separators=(",", ":"))
    return f"{skill}\t{keys[0].holding}\t{stored}\n"


@cache
def classics(skill: str) -> list[tuple[AnswerKey, ...]]:
    """The commonest first. Each has a key for one goal, or for two."""
    rows = (line.split("\t") for line in classics_file().read_text(encoding="utf-8").splitlines())
    return [tuple(map(AnswerKey.from_json, json.loads(keys))) for group, _, keys in rows if group == skill]


def entries_file() -> Path:
    return resource("bank", "entries.tsv")


def entries_line(play: str, is_needed: bool, key: AnswerKey) -> str:
    return f"{play}\t{is_needed:d}\t{json.dumps(key.to_json(), separators=(',', ':'))}\n"


@cache
def entry_keys(play: str, is_needed: bool) -> list[AnswerKey]:
    rows = (line.split("\t") for line in entries_file().read_text(encoding="utf-8").splitlines())
    return [AnswerKey.from_json(json.loads(key)) for *group, key in rows if group == [play, f"{is_needed:d}"]]
