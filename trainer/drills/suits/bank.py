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
    """What a key is drawn by stands apart, so that only the one drawn need be parsed."""
    stored = json.dumps(key.to_json(), separators=(",", ":"))
    return f"{key.motif}\t{key.level}\t{high_cards(key)}\t{stored}\n"


def key_in(line: str) -> AnswerKey:
    """The reverse of `bank_line`."""
    return AnswerKey.from_json(json.loads(line.split("\t")[-1]))


def shape(key: AnswerKey) -> tuple[str, int | None]:
    return high_cards(key), key.goal.target


def high_cards(key: AnswerKey) -> str:
    """Such as "AJ9x Kxx": the same for holdings that differ only in their low cards."""
    return " ".join(sorted(re.sub("[2-8]", "x", hand) for hand in (key.holding.north, key.holding.south)))


def draw_key(motif: Motif, level: int, rng: Random) -> AnswerKey:
    """Every combination is as likely as another, however many keys the bank has for it."""
    keys = rng.choice(list(banked()[motif, level].values()))
    key = AnswerKey.from_json(json.loads(rng.choice(keys)))
    key = key if key.story else replace(key, suit=rng.choice(SUITS))
    return key.mirrored() if rng.random() < 0.5 else key


@cache
def banked() -> dict[tuple[str, int], dict[str, list[str]]]:
    """By motif and level, and then by high cards."""
    found: dict[tuple[str, int], dict[str, list[str]]] = {}
    for file in (bank_file(), table_file()):
        for line in file.read_text(encoding="utf-8").splitlines():
            motif, level, cards, key = line.split("\t")
            found.setdefault((motif, int(level)), {}).setdefault(cards, []).append(key)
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
