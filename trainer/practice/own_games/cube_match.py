"""A match in which the engine moves all the checkers, and the player handles only the cube."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.checker_play import Play
from trainer.backgammon.match_play import rules
from trainer.backgammon.match_play.turns import Choice, MatchTurn
from trainer.drills.contract import Problem
from trainer.drills.cube.data import OneDecision
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.practice.own_games import kept_matches
from trainer.practice.own_games.match_heading import Heading
from trainer.practice.own_games.match_list import unfinished_match
from trainer.practice.own_games.match_mistakes import Judged, analyse, judged_among
from trainer.practice.record import Record
from trainer.practice.session.plan import MatchPlan

OPPONENT = "the engine"
# Enough to hide an exact bear-off, which can take seconds.
TURNS_AHEAD = 14
_SEEDS = 1_000_000_000


class Prepared(NamedTuple):
    """The engine's part in a turn, whatever the player chooses."""

    analysis: CubeAnalysis | None
    play: Play
    play_if_taken: Play


def prepare(solvers: Solvers, turn: MatchTurn) -> Prepared:
    """A worker's job. Every open cube is analysed, so that a close one takes no longer than any other."""
    assert turn.dice
    engine, position = solvers.engine(), turn.position
    analysis = analyse(solvers, turn) if turn.can_double else None
    play = engine.best_play(position, turn.dice)
    if analysis is None or not (turn.is_players or analysis.action.doubles):
        return Prepared(analysis, play, play)
    return Prepared(analysis, play, engine.best_play(rules.taken(position), turn.dice))


class CubeMatch:
    """Turns are prepared ahead, for a player who rolls and takes: `wanted`, `prepare`, then `accept`."""

    def __init__(self, record: Record, heading: Heading, turns: Sequence[MatchTurn] = ()) -> None:
        assert heading.seed is not None
        self._record = record
        self._seed = heading.seed
        self._saved = len(turns)
        self._prepared: dict[MatchTurn, Prepared] = {}
        self.heading = heading
        self.turns = list(turns)
        self.coming = self._after(turns[-1]) if turns else rules.first_turn(self._seed, heading.length)
        """None when the match is over."""

    @classmethod
    def begin(cls, record: Record, plan: MatchPlan) -> CubeMatch:
        unfinished = unfinished_match(record.log.database) if plan == MatchPlan() else None
        if kept := unfinished and kept_matches.load(record, unfinished.match):
            return cls(record, kept.heading, kept.turns)
        seed = Random().randrange(_SEEDS) if plan.seed is None else plan.seed
        length = plan.length or record.settings.cube_match_length
        return cls(record, Heading(record.stamp()["id"], record.day, length, OPPONENT, seed=seed))

    @property
    def is_kept(self) -> bool:
        """A match that is left before its first decision leaves nothing in the record."""
        return self._saved > 0

    @property
    def is_ready(self) -> bool:
        return self.coming in self._prepared

    def wanted(self) -> MatchTurn | None:
        turn = self.coming
        for _ in range(TURNS_AHEAD):
            if turn is None or turn not in self._prepared:
                return turn
            choices = self._choices_at(turn)
            turn = self._after(self._completed(turn, choices[0] if choices else None))
        return None

    def accept(self, turn: MatchTurn, prepared: Prepared) -> None:
        self._prepared[turn] = prepared

    @property
    def choices(self) -> tuple[Choice, ...]:
        """What the player may do in the coming turn, once it is ready. With none, it passes by itself."""
        assert self.coming
        return self._choices_at(self.coming)

    def play(self, choice: Choice | None) -> MatchTurn:
        """The coming turn, completed. A decision is on disk when this returns, or else nothing changes."""
        assert self.coming
        if choice not in (self.choices or (None,)):
            raise InputError(f"you cannot {choice or 'go on'} now")
        turn = self._completed(self.coming, choice)
        points, opponent_points = rules.points_after(turn)
        heading = replace(self.heading, points=points, opponent_points=opponent_points)
        following = self._after(turn)
        if choice or (turn.won and self.is_kept):
            kept_matches.save(self._record, heading, [*self.turns, turn], self._saved)
            self._saved = len(self.turns) + 1
        self.turns.append(turn)
        self.heading, self.coming = heading, following
        return turn

    def finish(self) -> None:
        """Once the last turn is played and every mistake has its card. Until then it can be resumed."""
        assert self.coming is None
        heading = replace(self.heading, finished=True)
        kept_matches.save(self._record, heading, self.turns, self._saved)
        self.heading, self._saved = heading, len(self.turns)

    def mistakes_without_cards(self) -> list[Judged]:
        """Those of a match that was stopped between a decision and its card."""
        return [
            judged
            for judged in judged_among(self.turns)
            if judged.is_mistake and not self._record.has_had(judged.plain_problem())
        ]

    def add_card(self, judged: Judged, problem: Problem[OneDecision]) -> None:
        self._record.add_card(problem, judged.source(self.heading.match, self.heading.file))

    def _after(self, turn: MatchTurn) -> MatchTurn | None:
        return rules.next_turn(self._seed, turn)

    def _choices_at(self, turn: MatchTurn) -> tuple[Choice, ...]:
        analysis = self._prepared[turn].analysis
        if analysis is None:
            return ()
        if turn.is_players:
            return Choice.WAIT, Choice.DOUBLE
        return (Choice.TAKE, Choice.PASS) if analysis.action.doubles else ()

    def _completed(self, turn: MatchTurn, choice: Choice | None) -> MatchTurn:
        analysis, play, play_if_taken = self._prepared[turn]
        turn = replace(turn, analysis=analysis)
        if choice in (None, Choice.WAIT):
            return rules.played(turn, play, doubled=False)
        assert analysis
        if choice is Choice.PASS or (choice is Choice.DOUBLE and analysis.action.passes):
            return rules.passed(turn)
        return rules.played(turn, play_if_taken, doubled=True)
