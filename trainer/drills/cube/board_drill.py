"""A drill on real boards: fresh from the engine where possible, and otherwise from the starter bank."""

from __future__ import annotations

import json
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TypeVar

from trainer.backgammon.analysis import DOUBLE_PASS
from trainer.backgammon.formats.xgid import from_xgid
from trainer.backgammon.position import Board
from trainer.drills.contract import NO_FOCUS, Drill, Json, Problem, Tags
from trainer.drills.cube.answers import LEAST_MARGIN
from trainer.drills.cube.data import OneDecision, SeveralScores
from trainer.drills.cube.focus import Focus
from trainer.drills.solvers import Solvers
from trainer.errors import SetupError
from trainer.folders import resource

# With a focus, the skill and level narrow the choice only while this many problems are left to choose from.
ENOUGH = 6

# Most of a line in the bank, and no part of choosing a problem.
_DETAIL = re.compile(r',"scores":\[.*\](?=,"answer":)|,"evidence":.*(?=\},"tags":)')

BoardData = TypeVar("BoardData", OneDecision, SeveralScores)


class BoardDrill(Drill[BoardData]):
    @abstractmethod
    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[BoardData] | None:
        """A fresh problem, or None if a bounded search finds none. Needs the engine."""

    @abstractmethod
    def deal_twin(
        self, problem: Problem[BoardData], rng: Random, solvers: Solvers
    ) -> Problem[BoardData] | None:
        """The same board at another score, if one makes a problem of it. Needs the engine."""

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[BoardData]:
        fresh = self.deal(skill, level, rng, solvers, focus) if solvers.can_deal else None
        return self._recoloured(fresh or self._draw(skill, level, rng, focus), rng)

    def twin(self, problem: Problem[BoardData], rng: Random, solvers: Solvers) -> Problem[BoardData]:
        fresh = self.deal_twin(problem, rng, solvers) if solvers.can_deal else None
        return self._recoloured(
            fresh or self._draw(problem.skill, problem.level, rng, NO_FOCUS, problem), rng
        )

    def vary(self, problem: Problem[BoardData], rng: Random) -> Problem[BoardData]:
        return self._recoloured(problem, rng)

    def picture(self, problem: Problem[BoardData]) -> Board:
        return from_xgid(problem.data.xgid).board

    @property
    def bank_file(self) -> Path:
        """One problem a line, as JSON."""
        return resource("bank", f"{self.key}.jsonl")

    @property
    def bank(self) -> list[Json]:
        return [json.loads(entry["line"]) for entry in self.outlines]

    @cached_property
    def outlines(self) -> list[Json]:
        """Each problem without its detail, and its `line` unread: a session draws only a few of them."""
        try:
            lines = self.bank_file.read_text(encoding="utf-8").splitlines()
            outlines = json.loads(f"[{','.join(_DETAIL.sub('', line) for line in lines)}]")
        except (OSError, ValueError) as error:
            raise SetupError(
                f"the starter bank of {self.key} cannot be read; install the trainer again"
            ) from error
        return [outline | {"line": line} for outline, line in zip(outlines, lines, strict=True)]

    def _recoloured(self, problem: Problem[BoardData], rng: Random) -> Problem[BoardData]:
        return replace(problem, data=replace(problem.data, colours_swapped=rng.random() < 0.5))

    def _draw(
        self, skill: str, level: int, rng: Random, focus: Tags, unlike: Problem[BoardData] | None = None
    ) -> Problem[BoardData]:
        """The bank's nearest to what is asked. With `unlike`, another board of that problem's type."""
        entries = list(self.outlines)

        def narrow(wanted: Callable[[Json], bool], least: int) -> None:
            kept = [entry for entry in entries if wanted(entry)]
            if len(kept) >= least:
                entries[:] = kept

        wanted = Focus.read(focus)
        money = unlike.tags.get("stakes") == "money" if unlike else wanted.money
        narrow(lambda entry: ("stakes" in entry["tags"]) == money, 1)
        if wanted.score:
            narrow(lambda entry: entry["tags"].get("score") == focus["score"], 1)
        if wanted.kind:
            narrow(lambda entry: entry["tags"]["position_type"] == wanted.kind, 1)
        if wanted.double_only:
            narrow(lambda entry: _doubling_margin(entry["data"]) >= LEAST_MARGIN, 1)
        least = ENOUGH if wanted.score or wanted.kind or money else 1
        narrow(lambda entry: entry["skill"] == skill, least)
        if wanted.lengths:
            narrow(lambda entry: _longest_away(entry) <= max(wanted.lengths), ENOUGH)
        if unlike:
            xgid, kind = unlike.data.xgid, unlike.tags["position_type"]
            narrow(lambda entry: entry["data"]["xgid"] != xgid, 1)
            narrow(lambda entry: entry["tags"]["position_type"] == kind, ENOUGH)
        narrow(lambda entry: entry["level"] == level, ENOUGH if unlike else least)
        # What is left may lean to one answer, so each answer is weighted back to its share of the whole bank.
        answers = [entry["data"]["answer"] for entry in entries]
        overall, here = Counter(entry["data"]["answer"] for entry in self.outlines), Counter(answers)
        drawn = rng.choices(entries, [overall[answer] / here[answer] for answer in answers])[0]
        return self.read(json.loads(drawn["line"]))


def _doubling_margin(stored: Json) -> float:
    return float(abs(min(stored["double_take"], DOUBLE_PASS) - stored["no_double"]))


def _longest_away(entry: Json) -> int:
    """0 for a problem that has no one score."""
    return max(map(int, entry["tags"].get("score", "0").split("-")))
