"""Importing a player's own matches: finding him in them, checking them, and keeping them with their cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import cycle
from pathlib import Path
from typing import TYPE_CHECKING

from trainer.backgammon.formats.match import UNNAMED, Match
from trainer.backgammon.match_play.cube_pr import CubePR
from trainer.backgammon.match_play.turns import MatchTurn
from trainer.drills.contract import Problem
from trainer.drills.cube.data import OneDecision
from trainer.english import count_of
from trainer.learning.event_json import whole_text
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games.imported_matches import matches_of, plain_name
from trainer.practice.own_games.match_mistakes import (
    Checked,
    Judged,
    check_turns,
    costliest_first,
    cube_pr,
    judged_among,
)

if TYPE_CHECKING:
    from trainer.practice.record import Record
    from trainer.practice.worker.jobs import Worker

# Few, so that an import never keeps the worker from the screen for long.
TURNS_IN_A_JOB = 2


def find_player(match: Match, names: Iterable[str]) -> str | None:
    """The first of these names that played, as the match spells it. No name finds an unnamed player."""
    for name in names:
        for player in match.players:
            if plain_name(player) == plain_name(name) or (not name and player in UNNAMED):
                return player
    return None


def names_with(player: str, known: Sequence[str]) -> tuple[str, ...]:
    """The user's names, this one first. "The left player" is nobody's name in the next file."""
    if player in UNNAMED:
        return tuple(known)
    return (player, *(name for name in known if plain_name(name) != plain_name(player)))


def findings(decisions: int, mistakes: int, cards: int, rating: CubePR) -> str:
    counts = (decisions, "cube decision"), (mistakes, "mistake"), (cards, "new card")
    found = ", ".join(count_of(number, noun) for number, noun in counts)
    return f"{found}; cube PR {rating} over {rating.counted:,} counted" if rating.counted else found


class MatchCheck:
    """One file on its way through the worker: `next_turns` go to `check_turns`, its result to `accept`."""

    def __init__(self, path: Path, match: Match, player: str, today: date) -> None:
        self.path = path
        self._file = whole_text(path.name)
        matches = list(matches_of(match, player, self._file, today))
        self.headings = [each.heading for each in matches]
        self._turns = [list(each.turns) for each in matches]
        self._decisions = [
            (number, place)
            for number, turns in enumerate(self._turns)
            for place, turn in enumerate(turns)
            if turn.choice
        ]
        self._cards: list[tuple[Problem[OneDecision], dict[str, object]]] = []
        self.settled = 0

    @property
    def decisions(self) -> int:
        return len(self._decisions)

    @property
    def mistakes(self) -> list[Judged]:
        return costliest_first(judged for judged in self._judged() if judged.is_mistake)

    @property
    def cube_pr(self) -> CubePR:
        return cube_pr(self._judged())

    def next_turns(self) -> Sequence[MatchTurn]:
        """Empty once all are settled."""
        return self._turns_from(self.settled)

    def accept(self, results: Iterable[Checked]) -> None:
        for analysis, problem in results:
            number, place = self._decisions[self.settled]
            turn = self._turns[number][place] = replace(self._turns[number][place], analysis=analysis)
            self.settled += 1
            if problem and (judged := Judged.of(turn)):
                self._cards.append((problem, judged.source(self.headings[number].match, self._file)))

    def run(self, workers: Sequence[Worker]) -> None:
        """The whole check, shared among the workers."""
        starts = zip(range(0, self.decisions, TURNS_IN_A_JOB), cycle(workers))
        jobs = [worker.submit(check_turns, self._turns_from(start)) for start, worker in starts]
        try:
            for job in jobs:
                self.accept(job.result())
        finally:
            for job in jobs:
                job.cancel()

    def keep(self, record: Record) -> int:
        """Gives the number of new cards. A match that is kept already is replaced only by more of it."""
        added = record.add_cards(self._cards)
        for heading, turns in zip(self.headings, self._turns, strict=True):
            if len(turns) > sum(len(part.turns) for part in record.log.match_parts(heading.match)):
                kept_matches.save(record, heading, turns)
            record.put_back(f"match:{heading.match}")
        return added

    def _turns_from(self, start: int) -> list[MatchTurn]:
        return [
            self._turns[number][place] for number, place in self._decisions[start : start + TURNS_IN_A_JOB]
        ]

    def _judged(self) -> list[Judged]:
        return judged_among(turn for turns in self._turns for turn in turns)
