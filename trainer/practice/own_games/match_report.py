"""What the report says of a match, whether it was played here or imported."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from trainer.backgammon.analysis import Action, CubeAnalysis
from trainer.backgammon.match_play.cube_pr import TIED
from trainer.backgammon.match_play.turns import MatchTurn
from trainer.english import listed
from trainer.practice.own_games.kept_matches import KeptMatch
from trainer.practice.own_games.match_mistakes import Judged, cube_pr, judged_among

PR_NOTE = (
    "Cube PR is 500 × the equity lost ÷ the decisions counted; lower is better, and obvious decisions are "
    "not counted. It is not an overall PR, which includes checker play."
)


class DoublingPoint(NamedTuple):
    """One turn in the graph of a side's doubling decision."""

    place: int
    move: int
    action: Action | None
    """None where the side could not double, or the turn awaits its analysis."""
    gain: float
    """Of doubling over waiting."""
    is_mistake: bool
    """Of the player's: a double missed or made, or his reply."""
    reading: str


class MatchReport:
    """A turn's `place` is its index in `turns`."""

    def __init__(self, kept: KeptMatch) -> None:
        self.heading = kept.heading
        self.turns = list(kept.turns)
        self.decisions = sum(turn.choice is not None for turn in self.turns)
        self.cube_pr = cube_pr(judged_among(self.turns))
        judged = ((place, Judged.of(turn)) for place, turn in enumerate(self.turns))
        self.errors = {place: decision for place, decision in judged if decision and decision.cost}
        """By place, every decision that lost equity, the close ones included."""
        self.mistakes = sum(error.is_mistake for error in self.errors.values())
        self.games = [
            list(places) for _, places in groupby(range(len(self.turns)), lambda at: self.turns[at].game)
        ]

    def game_at(self, place: int) -> list[int]:
        return next(game for game in self.games if place <= game[-1])

    def unanalysed(self, place: int, players_side: bool) -> int | None:
        """The nearest turn that the graph lacks. An import analyses only the player's doubtful decisions."""
        lacking = [at for at in self._side(place, players_side) if self._lacks_analysis(self.turns[at])]
        if self._lacks_analysis(self.turns[place]):
            return place
        return min(lacking, key=lambda at: abs(at - place), default=None)

    def fill_in(self, place: int, analysis: CubeAnalysis) -> None:
        """For the graph. The rating and the list of errors stay as they were recorded."""
        self.turns[place] = replace(self.turns[place], analysis=analysis)

    def doubling(self, place: int, players_side: bool) -> list[DoublingPoint]:
        """One side's turns in the game that this place is in."""
        return [self._point(at) for at in self._side(place, players_side)]

    def when_right(self, place: int, players_side: bool) -> str:
        """Such as "Your double was right at moves 7–9 and 12." Empty until every turn is analysed."""
        turns = [self.turns[at] for at in self._side(place, players_side)]
        if any(map(self._lacks_analysis, turns)):
            return ""
        if not any(turn.can_double for turn in turns):
            return f"{'You' if players_side else 'Your opponent'} had no cube to turn in this game."
        return _when_right(self.doubling(place, players_side), "Your" if players_side else "Their")

    def _side(self, place: int, players_side: bool) -> list[int]:
        return [at for at in self.game_at(place) if self.turns[at].is_players == players_side]

    @staticmethod
    def _lacks_analysis(turn: MatchTurn) -> bool:
        return turn.can_double and turn.analysis is None

    def _point(self, place: int) -> DoublingPoint:
        turn, error = self.turns[place], self.errors.get(place)
        analysis = turn.analysis
        if analysis is None or analysis.doubled is None:
            reading = f"Move {turn.move}: {'not yet analysed' if turn.can_double else 'no cube to turn'}"
            return DoublingPoint(place, turn.move, None, 0, False, reading)
        gain = analysis.doubled - analysis.no_double
        worth = f"{'gains' if gain > 0 else 'costs'} {abs(gain):.3f}" if abs(gain) > TIED else "is optional"
        label = analysis.action.label(turn.position.cube > 1).lower()
        reading = f"Move {turn.move}: {label}; doubling {worth}"
        return DoublingPoint(
            place, turn.move, analysis.action, gain, bool(error and error.is_mistake), reading
        )


def _when_right(points: Sequence[DoublingPoint], whose: str) -> str:
    def is_right(point: DoublingPoint) -> bool:
        return point.action is not None and point.action.doubles

    runs = [[point.move for point in run] for right, run in groupby(points, is_right) if right]
    if not runs:
        return f"{whose} double was never right in this game."
    moves = listed(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    return f"{whose} double was right at move{'s' if sum(map(len, runs)) > 1 else ''} {moves}."
